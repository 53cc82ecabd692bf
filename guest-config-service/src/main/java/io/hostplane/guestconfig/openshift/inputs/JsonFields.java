package io.hostplane.guestconfig.openshift.inputs;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.plan.GuestObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds parts of objects by JSON pointer. */
public final class JsonFields {
    private JsonFields() {}

    public static ObjectNode of(String pointer, Object value) {
        return put(Json.object(), pointer, value);
    }

    /** A manifest with one field. */
    public static ObjectNode of(ObjectName name, String pointer, Object value) {
        return put(GuestObject.blank(name), pointer, value);
    }

    /** Sets a field and returns the object. A value that is missing, an empty text or an empty list is not set. */
    public static ObjectNode put(ObjectNode object, String pointer, Object value) {
        JsonNode tree = value instanceof JsonNode node ? node.deepCopy() : Json.MAPPER.valueToTree(value);
        if (!isUnset(tree)) {
            JsonPointer path = JsonPointer.compile(pointer);
            object.withObject(path.head()).set(path.last().getMatchingProperty(), tree);
        }
        return object;
    }

    /** Enforces the manifest, and also the absence of those of the given spec fields that the manifest does not set. */
    public static GuestObject owning(ObjectNode manifest, String... specFields) {
        JsonNode spec = manifest.withObjectProperty("spec");
        return GuestObject.of(manifest)
                .without(Stream.of(specFields)
                        .filter(field -> !spec.has(field))
                        .map(field -> "/spec/" + field)
                        .toArray(String[]::new));
    }

    /** An opaque Secret of text entries. */
    public static ObjectNode secret(String namespace, String name, Map<String, String> entries) {
        return GuestObject.secret(
                namespace, name, "Opaque", Secrets.of(namespace, name, entries).getData());
    }

    public static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    private static boolean isUnset(JsonNode value) {
        return value.isMissingNode()
                || value.isNull()
                || "".equals(value.textValue())
                || (value.isArray() && value.isEmpty());
    }
}
