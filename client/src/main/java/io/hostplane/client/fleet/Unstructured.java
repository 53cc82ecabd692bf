package io.hostplane.client.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.OperationPhase;
import io.hostplane.api.Reasons;
import io.hostplane.api.Shards;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A Kubernetes object as JSON. An object that does not exist has no metadata. */
public final class Unstructured {
    public static final Unstructured NOTHING = new Unstructured(MissingNode.getInstance());

    private final JsonNode json;
    private final Map<String, State> conditions = new LinkedHashMap<>();

    /** One of the object's conditions. */
    public record State(String type, String status, String reason, String message) {
        boolean isWaiting() {
            return Set.of(Reasons.WAITING_FOR_AVAILABLE, Reasons.ROLLING_OUT, Reasons.STATUS_UNKNOWN)
                            .contains(reason)
                    || (FailingConditions.OF_OPERATIONS.contains(type) && phase() == OperationPhase.WAITING);
        }

        boolean isRefusal() {
            return phase() == OperationPhase.REFUSED || reason.equals(Reasons.UNKNOWN_ANNOTATION);
        }

        /** A refused request or an unknown annotation has changed nothing, so it does not harm the cluster. */
        boolean isHarmful() {
            return !isWaiting() && !isRefusal();
        }

        /** Returns the phase of the operation that this condition describes. */
        public OperationPhase phase() {
            return OperationPhase.of(status, reason);
        }

        @Override
        public String toString() {
            return "%s is %s (%s)".formatted(type, status, reason);
        }
    }

    public Unstructured(JsonNode json) {
        this.json = json;
        for (JsonNode condition : json.path("status").path("conditions")) {
            State state = state(condition);
            conditions.put(state.type(), state);
        }
    }

    public JsonNode json() {
        return json;
    }

    public static List<Unstructured> items(JsonNode list) {
        return list.path("items").valueStream().map(Unstructured::new).toList();
    }

    public boolean exists() {
        return json.has("metadata");
    }

    /** Returns the text at a JSON pointer, or an empty string if there is none. */
    public String text(String pointer) {
        return json.at(pointer).asText("");
    }

    public String namespace() {
        return json.path("metadata").path("namespace").asText("");
    }

    public String name() {
        return json.path("metadata").path("name").asText("");
    }

    public String key() {
        return Metadata.keyOfJson(json);
    }

    /** Returns the shard in which this controller manages the object. */
    String shard(String controller) {
        return Shards.named(Optional.ofNullable(
                json.at("/metadata/labels").path(Shards.holderLabel(controller)).textValue()));
    }

    public Optional<String> annotation(String name) {
        return Optional.ofNullable(json.at("/metadata/annotations").path(name).textValue());
    }

    public boolean isDeleted() {
        return !text("/metadata/deletionTimestamp").isEmpty();
    }

    public boolean isProtected() {
        return annotation(Metadata.PROTECT).filter(Metadata::protects).isPresent();
    }

    public List<State> conditions() {
        return List.copyOf(conditions.values());
    }

    public Optional<State> condition(String type) {
        return Optional.ofNullable(conditions.get(type));
    }

    /** Returns the condition if it has the given status. */
    public Optional<State> when(String type, boolean status) {
        return condition(type).filter(state -> state.status().equals(status ? "True" : "False"));
    }

    public boolean holds(String type) {
        return when(type, true).isPresent();
    }

    /**
     * Returns whether a problem keeps a HostedCluster's spec from reaching its control plane. A refused change does not count, because it
     * blocks nothing else.
     */
    public boolean isStuck() {
        return when(ConditionTypes.RECONCILIATION_SUCCEEDED, false)
                .filter(state -> !state.isRefusal())
                .isPresent();
    }

    /** Whether a HostedCluster has ever been available. */
    public boolean hasRun() {
        return holds(ConditionTypes.AVAILABLE)
                || annotation(Metadata.HAS_BEEN_AVAILABLE).isPresent()
                || completedVersion().isPresent();
    }

    /** Returns whether a HostedCluster is hibernated, or has begun to hibernate. */
    public boolean isHibernated() {
        return holds(ConditionTypes.HIBERNATED)
                || when(ConditionTypes.AVAILABLE, false)
                        .filter(state -> state.reason().equals(Reasons.HIBERNATED))
                        .isPresent();
    }

    /** Returns the version of a HostedCluster's last finished rollout. */
    public Optional<String> completedVersion() {
        return json.at("/status/version/history")
                .valueStream()
                .filter(update -> update.path("state").asText().equals("Completed"))
                .map(update -> update.path("version").asText())
                .findFirst();
    }

    /** A NodePool's HostedCluster, as {@code namespace/name}. */
    public String clusterOfPool() {
        return namespace() + "/" + text("/spec/clusterName");
    }

    private static State state(JsonNode condition) {
        return new State(
                condition.path("type").asText(),
                condition.path("status").asText(),
                condition.path("reason").asText(),
                condition.path("message").asText());
    }
}
