package io.hostplane.ignitionconfig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** What one value of an Ignition config may be, and how two of them merge. */
interface Shape {
    /** The value in its normal form. Throws an {@link InvalidIgnitionException} if it does not have this shape. */
    JsonNode read(JsonNode value, ConfigPath place);

    /** Takes values in their normal form, and changes neither. */
    default JsonNode merge(JsonNode parent, JsonNode child) {
        return child;
    }

    static Shape scalar(String expected, Predicate<JsonNode> test) {
        return (value, place) -> {
            place.require(test.test(value), "must be " + expected);
            return value;
        };
    }

    /** Adds a rule, which sees the normal form. */
    default Shape where(BiConsumer<JsonNode, ConfigPath> rule) {
        return new Ruled(this, rule);
    }

    /** A shape with a further rule. */
    record Ruled(Shape shape, BiConsumer<JsonNode, ConfigPath> rule) implements Shape {
        @Override
        public JsonNode read(JsonNode value, ConfigPath place) {
            JsonNode normal = shape.read(value, place);
            rule.accept(normal, place);
            return normal;
        }

        @Override
        public JsonNode merge(JsonNode parent, JsonNode child) {
            return shape.merge(parent, child);
        }
    }

    /** A list to which a child adds its items. */
    record Appended(Shape item) implements Shape {
        @Override
        public JsonNode read(JsonNode value, ConfigPath place) {
            place.require(value.isArray(), "must be a list");
            ArrayNode items = JsonNodeFactory.instance.arrayNode();
            value.forEach(given -> items.add(item.read(given, place.item(items.size()))));
            return items;
        }

        @Override
        public JsonNode merge(JsonNode parent, JsonNode child) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll((ArrayNode) parent)
                    .addAll((ArrayNode) child);
        }
    }

    /** A list in which items with the same key merge. */
    record Keyed(Shape item, Function<JsonNode, String> key) implements Shape {
        @Override
        public JsonNode read(JsonNode value, ConfigPath place) {
            JsonNode items = new Appended(item).read(value, place);
            Set<String> keys = new HashSet<>();
            for (JsonNode each : items) {
                place.item(keys.size())
                        .require(keys.add(key.apply(each)), "repeats an earlier item. Remove one of them");
            }
            return items;
        }

        @Override
        public JsonNode merge(JsonNode parent, JsonNode child) {
            Map<String, JsonNode> items = new LinkedHashMap<>();
            parent.forEach(each -> items.put(key.apply(each), each));
            child.forEach(each -> items.merge(key.apply(each), each, item::merge));
            return JsonNodeFactory.instance.arrayNode().addAll(items.values());
        }
    }
}
