package io.hostplane.bmac.resource;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Metadata;
import io.hostplane.common.remote.Json;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The changes to one object, as a JSON merge patch. What the object has already is left out. */
public final class Edit<T extends ExternalResource> {
    private final T object;
    private final ObjectNode changes = Json.object();

    public Edit(T object) {
        this.object = object;
    }

    public T object() {
        return object;
    }

    public boolean isEmpty() {
        return changes.isEmpty();
    }

    public ObjectNode changes() {
        return changes.deepCopy();
    }

    /** The names of what is changed, without the values. */
    public String fields() {
        return changes.propertyStream()
                .flatMap(part -> part.getValue().propertyStream().map(field -> part.getKey() + "." + field.getKey()))
                .collect(joining(", "));
    }

    public void annotate(String name, String value) {
        if (!object.annotation(name).equals(Optional.of(value))) {
            changes.withObject("/metadata/annotations").put(name, value);
        }
    }

    public void removeAnnotation(String name) {
        if (object.has(name)) {
            changes.withObject("/metadata/annotations").putNull(name);
        }
    }

    public void label(String name, String value) {
        if (!Metadata.label(object, name).equals(Optional.of(value))) {
            changes.withObject("/metadata/labels").put(name, value);
        }
    }

    public void ensureFinalizer(String name, boolean wanted) {
        if (object.hasFinalizer(name) != wanted) {
            ArrayNode finalizers = changes.withObject("/metadata").putArray("finalizers");
            object.getFinalizers().stream().filter(other -> !other.equals(name)).forEach(finalizers::add);
            if (wanted) {
                finalizers.add(name);
            }
        }
    }

    /** Sets a field of the spec. An absent field counts as the empty text. */
    public void set(String field, String value) {
        if (!object.spec().path(field).asText("").equals(value)) {
            changes.withObject("/spec").put(field, value);
        }
    }

    public void switchOn(String field) {
        if (!object.spec().path(field).asBoolean()) {
            changes.withObject("/spec").put(field, true);
        }
    }

    /** The field gets these entries and no others. */
    public void replace(String field, Map<String, String> entries) {
        JsonNode present = object.spec().path(field);
        ObjectNode differences = Json.object();
        present.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !entries.containsKey(key))
                .forEach(differences::putNull);
        new TreeMap<>(entries).forEach((key, value) -> {
            if (!value.equals(present.path(key).textValue())) {
                differences.put(key, value);
            }
        });
        if (!differences.isEmpty()) {
            changes.withObject("/spec").set(field, entries.isEmpty() ? NullNode.getInstance() : differences);
        }
    }

    public void clear(String field) {
        if (object.spec().hasNonNull(field)) {
            changes.withObject("/spec").putNull(field);
        }
    }
}
