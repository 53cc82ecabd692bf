package io.hostplane.api.plan;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.api.Metadata;
import java.util.List;

/**
 * What would be done to one object.
 *
 * @param name with its namespace, if it has one
 * @param inGuest whether it is in the hosted cluster, and not in the management cluster
 */
public record Change(Action action, String kind, String name, boolean inGuest, List<Difference> differences) {
    /** What becomes of an object. */
    public enum Action {
        @JsonProperty("create")
        CREATE,
        @JsonProperty("change")
        CHANGE,
        @JsonProperty("delete")
        DELETE
    }

    /** Pass a missing JSON node as {@code before} for a new object, or as {@code after} for a deleted one. */
    public static Change between(JsonNode before, JsonNode after, boolean inGuest) {
        JsonNode object = after.isMissingNode() ? before : after;
        Action action = before.isMissingNode() ? Action.CREATE : after.isMissingNode() ? Action.DELETE : Action.CHANGE;
        return new Change(
                action,
                object.path("kind").asText(""),
                Metadata.keyOfJson(object),
                inGuest,
                action == Action.CHANGE ? Difference.between(before, after) : List.of());
    }
}
