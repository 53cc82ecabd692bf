package io.hostplane.ignitionconfig;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * An object. Its normal form has its fields in alphabetical order, and none that is an empty list or object.
 *
 * @param rivals keyed lists that share their keys: a key may appear in only one of them
 */
record ObjectShape(Map<String, Shape> shapes, List<String> required, List<String> rivals) implements Shape {
    static final ObjectShape NONE = new ObjectShape(Map.of(), List.of(), List.of());

    ObjectShape with(Shape shape, String... names) {
        Map<String, Shape> more = new TreeMap<>(shapes);
        Stream.of(names).forEach(name -> more.put(name, shape));
        return new ObjectShape(more, required, rivals);
    }

    ObjectShape requiring(Shape shape, String name) {
        return new ObjectShape(
                with(shape, name).shapes,
                Stream.concat(required.stream(), Stream.of(name)).toList(),
                rivals);
    }

    ObjectShape sharingKeys(String... lists) {
        return new ObjectShape(shapes, required, List.of(lists));
    }

    @Override
    public ObjectNode read(JsonNode value, ConfigPath place) {
        place.require(value.isObject(), "must be an object");
        value.fieldNames().forEachRemaining(name -> {
            if (!shapes.containsKey(name)) {
                throw place.field(name)
                        .refusal("is not a field that Hostplane takes. Here it takes "
                                + String.join(", ", shapes.keySet()));
            }
        });
        ObjectNode normal = JsonNodeFactory.instance.objectNode();
        shapes.forEach((name, shape) -> {
            if (value.has(name)) {
                JsonNode field = shape.read(value.get(name), place.field(name));
                if (field.isValueNode() || !field.isEmpty()) {
                    normal.set(name, field);
                }
            }
        });
        required.forEach(name -> place.field(name)
                .require(normal.has(name) && !"".equals(normal.get(name).textValue()), "is missing. Add it"));

        Set<String> taken = new HashSet<>();
        for (String list : rivals) {
            List<String> keys = keys(normal, list);
            for (int i = 0; i < keys.size(); i++) {
                place.field(list)
                        .item(i)
                        .require(
                                taken.add(keys.get(i)),
                                "is in more than one of %s. Keep it in one".formatted(String.join(", ", rivals)));
            }
        }
        return normal;
    }

    @Override
    public ObjectNode merge(JsonNode parent, JsonNode child) {
        ObjectNode merged = JsonNodeFactory.instance.objectNode().setAll((ObjectNode) parent);
        for (String list : rivals) {
            Set<String> moved = rivals.stream()
                    .filter(other -> !other.equals(list))
                    .flatMap(other -> keys(child, other).stream())
                    .collect(toSet());
            merged.putArray(list)
                    .addAll(parent.path(list)
                            .valueStream()
                            .filter(item -> !moved.contains(key(list, item)))
                            .toList());
        }
        shapes.forEach((name, shape) -> {
            if (child.has(name)) {
                merged.set(name, merged.has(name) ? shape.merge(merged.get(name), child.get(name)) : child.get(name));
            }
        });
        return merged;
    }

    private List<String> keys(JsonNode object, String list) {
        return object.path(list).valueStream().map(item -> key(list, item)).toList();
    }

    private String key(String list, JsonNode item) {
        return ((Keyed) requireNonNull(shapes.get(list))).key().apply(item);
    }
}
