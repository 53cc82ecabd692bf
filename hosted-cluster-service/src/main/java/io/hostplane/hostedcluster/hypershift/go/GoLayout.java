package io.hostplane.hostedcluster.hypershift.go;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.GoDuration;

/**
 * Turns JSON into what Go prints once it has read that into structs: fields in their declared order, and zero values
 * for those that are absent.
 *
 * @param structs by name, each with its fields' types in order. A field that ends in {@code ?} is left out when empty. A
 *     type is {@code text}, {@code number}, {@code flag}, {@code duration}, {@code map}, a struct's name, a list
 *     ({@code []text}) or a pointer ({@code *text}).
 */
public record GoLayout(JsonNode structs) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    public JsonNode print(String type, JsonNode value) {
        boolean absent = value.isMissingNode() || value.isNull();
        if (type.startsWith("*")) {
            return absent ? NODES.nullNode() : print(type.substring(1), value);
        }
        if (type.startsWith("[]")) {
            return absent
                    ? NODES.nullNode()
                    : NODES.arrayNode()
                            .addAll(value.valueStream()
                                    .map(item -> print(type.substring(2), item))
                                    .toList());
        }
        return switch (type) {
            case "text" -> NODES.textNode(value.asText(""));
            case "number" -> NODES.numberNode(value.asLong());
            case "flag" -> NODES.booleanNode(value.asBoolean());
            case "duration" -> NODES.textNode(GoDuration.reprint(value.asText()));
            case "map" -> absent ? NODES.nullNode() : GoStruct.sorted(value);
            default -> struct(structs.required(type), value);
        };
    }

    private ObjectNode struct(JsonNode fields, JsonNode value) {
        ObjectNode printed = NODES.objectNode();
        fields.forEachEntry((declared, type) -> {
            String name = declared.replace("?", "");
            JsonNode field = print(type.asText(), value.path(name));
            if (name.equals(declared) || !isEmpty(type.asText(), field)) {
                printed.set(name, field);
            }
        });
        return printed;
    }

    private static boolean isEmpty(String type, JsonNode printed) {
        if (type.startsWith("*")) {
            return printed.isNull();
        }
        return switch (type) {
            case "text" -> printed.asText().isEmpty();
            case "number", "flag" -> !printed.asBoolean();
            default -> printed.isEmpty();
        };
    }
}
