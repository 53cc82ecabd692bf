package io.hostplane.common.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.text.KubernetesJson;
import java.util.stream.IntStream;

/** Objects of a guest are plain JSON trees, since their kinds are not known in advance. */
public final class Json {
    public static final ObjectMapper MAPPER = new ObjectMapper();
    private static final KubernetesSerialization MODEL = KubernetesJson.SHARED;

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** The JSON tree of a model object, a map or a list. */
    public static JsonNode tree(Object value) {
        return MODEL.convertValue(value, JsonNode.class);
    }

    /** The object as its model class, if it has one. */
    public static HasMetadata typed(JsonNode object) {
        return (HasMetadata) MODEL.convertValue(object, KubernetesResource.class);
    }

    public static String yaml(JsonNode value) {
        return MODEL.asYaml(value).replaceFirst("^---\n", "");
    }

    /**
     * Whether the whole has every field of the part. Lists must have the same length, and their items may have further
     * fields.
     */
    public static boolean contains(JsonNode whole, JsonNode part) {
        if (part.isArray()) {
            return whole.size() == part.size()
                    && IntStream.range(0, part.size()).allMatch(i -> contains(whole.path(i), part.get(i)));
        }
        if (part.isObject()) {
            return part.propertyStream().allMatch(field -> contains(whole.path(field.getKey()), field.getValue()));
        }
        return part.toString().equals(whole.toString());
    }

    /** The fields of the part that the whole lacks, or has as empty text. */
    public static ObjectNode missing(JsonNode whole, JsonNode part) {
        ObjectNode missing = object();
        part.forEachEntry((name, value) -> {
            JsonNode present = whole.path(name);
            if (present.isMissingNode() || present.isNull() || "".equals(present.textValue())) {
                missing.set(name, value);
            } else if (value.isObject() && !missing(present, value).isEmpty()) {
                missing.set(name, missing(present, value));
            }
        });
        return missing;
    }

    /** A copy of the base, with the other tree's fields laid over it. */
    public static ObjectNode merged(ObjectNode base, JsonNode over) {
        ObjectNode merged = base.deepCopy();
        over.forEachEntry((name, value) -> merged.set(
                name,
                value.isObject() && merged.get(name) instanceof ObjectNode inner
                        ? merged(inner, value)
                        : value.deepCopy()));
        return merged;
    }
}
