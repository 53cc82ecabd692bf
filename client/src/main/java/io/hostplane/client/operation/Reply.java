package io.hostplane.client.operation;

import io.hostplane.api.OperationPhase;
import io.hostplane.client.fleet.Unstructured;
import java.util.Optional;

/** The answer of a cluster's status to one request. */
record Reply(OperationPhase phase, String message) {
    static Reply of(Unstructured.State condition) {
        return new Reply(condition.phase(), condition.message());
    }

    static Reply waiting(String message) {
        return new Reply(OperationPhase.WAITING, message);
    }

    /** Somebody else has changed the field since, so the request will never be answered. */
    static Reply superseded(String field) {
        return new Reply(
                OperationPhase.REFUSED, field + " was changed again, and that takes the place of this request.");
    }

    /** Returns the condition only once it has observed the generation that was written, or a later one. */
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
