package io.hostplane.api.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** JSON merge patches (RFC 7386), worked out without a server. */
public final class MergePatches {
    private MergePatches() {}

    /** Changes the target, and returns it. */
    public static ObjectNode apply(ObjectNode target, JsonNode patch) {
        patch.forEachEntry((name, value) -> {
            if (value.isNull()) {
                target.remove(name);
            } else if (value.isObject()) {
                target.set(
                        name, apply(target.get(name) instanceof ObjectNode inner ? inner : target.objectNode(), value));
            } else {
                target.set(name, value);
            }
        });
        return target;
    }

    /** What kubectl apply sends: the wanted fields, and a null for each that was applied last time and is not now. */
    public static ObjectNode replacing(JsonNode lastApplied, ObjectNode wanted) {
        ObjectNode patch = wanted.deepCopy();
        lastApplied.forEachEntry((name, value) -> {
            if (!patch.has(name)) {
                patch.putNull(name);
            } else if (patch.get(name) instanceof ObjectNode inner) {
                patch.set(name, replacing(value, inner));
            }
        });
        return patch;
    }
}
