package io.hostplane.client.operation;

import io.hostplane.api.OperationPhase;
import io.hostplane.client.fleet.Unstructured;
import java.util.Optional;

/** What a cluster's status says to one request. */
record Reply(OperationPhase phase, String message) {
    static Reply of(Unstructured.State condition) {
        return new Reply(condition.phase(), condition.message());
    }

    static Reply waiting(String message) {
        return new Reply(OperationPhase.WAITING, message);
    }

    /** Another has changed what was asked for, so the answer will not come. */
    static Reply superseded(String field) {
        return new Reply(
                OperationPhase.REFUSED, field + " was changed again, and that takes the place of this request.");
    }

    /** The condition, once it describes the spec as it was written, or a later one. */
    static Optional<Unstructured.State> since(Unstructured written, Unstructured cluster, String type) {
        return cluster.json()
                .at("/status/conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asText().equals(type)
                        && condition.path("observedGeneration").asLong()
                                >= written.json().at("/metadata/generation").asLong())
                .findFirst()
                .flatMap(unused -> cluster.condition(type));
    }
}
