package io.hostplane.crdgenerator;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hostplane.api.schema.Atomic;
import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Format;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.KeepsNull;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Permanent;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.schema.Variant;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.RecordComponent;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes what the annotations of {@code io.hostplane.api.schema} say into a schema. */
final class Constraints {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Constraints() {}

    static void apply(AnnotatedElement element, ObjectNode schema) {
        apply(element, element instanceof RecordComponent field ? field.getName() : "the value", schema);
    }

    private static void apply(AnnotatedElement element, String subject, ObjectNode schema) {
        // An annotation of the model's own stands for those that it carries.
        Stream.of(element.getAnnotations())
                .map(Annotation::annotationType)
                .filter(type -> type.getName().startsWith("io.hostplane."))
                .forEach(type -> apply(type, subject, schema));
        addKeywords(element, schema);
        addRules(element, subject, schema);
    }

    private static void addKeywords(AnnotatedElement element, ObjectNode schema) {
        each(element, Model.class, it -> schema.put("description", it.value()));
        each(element, Doc.class, it -> schema.put("description", it.value()));
        each(element, Default.class, it -> schema.set("default", parse(it.value(), schema)));
        each(element, KeepsNull.class, it -> schema.put("nullable", true));
        each(element, Atomic.class, it -> schema.put("x-kubernetes-map-type", "atomic"));
        each(element, Format.class, it -> schema.put("format", it.value()));
        each(element, Pattern.class, it -> schema.put("pattern", it.value()));
        each(element, OneOf.class, it -> schema.set("enum", JSON.valueToTree(it.value())));
        each(element, Length.class, it -> bound(schema, "Length", it.min(), it.max()));
        each(
                element,
                Size.class,
                it -> bound(schema, schema.has("items") ? "Items" : "Properties", it.min(), it.max()));
        each(element, Bounds.class, it -> bound(schema, "imum", it.min(), it.max()));
        each(element, Unique.class, it -> identifyItems(schema, it.by()));
    }

    private static void addRules(AnnotatedElement element, String subject, ObjectNode schema) {
        each(
                element,
                Immutable.class,
                it -> rule(
                        schema,
                        it.unlessEmpty() ? "self == oldSelf || oldSelf == ''" : "self == oldSelf",
                        subject + " is immutable"));
        each(element, Matches.class, it -> rule(schema, "self.matches(r\"" + it.value() + "\")", it.message()));
        each(element, Rule.class, it -> rule(schema, it.value(), it.message()));
    }

    private static <A extends Annotation> void each(AnnotatedElement element, Class<A> type, Consumer<A> action) {
        Stream.of(element.getAnnotationsByType(type)).forEach(action);
    }

    /** Adds the rules on whether a field is present, which only its object can see. */
    static void applyToParent(RecordComponent component, String field, ObjectNode parent) {
        if (component.isAnnotationPresent(Permanent.class)) {
            rule(parent, "has(self.%1$s) || !has(oldSelf.%1$s)".formatted(field), field + " cannot be removed");
        }
        Variant variant = component.getAnnotation(Variant.class);
        if (variant != null) {
            String selected = "(has(self.%1$s) && self.%1$s == '%2$s')".formatted(variant.of(), variant.value());
            String selection = variant.of() + ": " + variant.value();
            rule(parent, "!has(self.%s) || %s".formatted(field, selected), field + " needs " + selection);
            if (variant.required()) {
                rule(parent, "has(self.%s) || !%s".formatted(field, selected), selection + " needs " + field);
            }
        }
    }

    private static void rule(ObjectNode schema, String rule, String message) {
        schema.withArrayProperty("x-kubernetes-validations")
                .addObject()
                .put("rule", rule)
                .put("message", message);
    }

    private static void identifyItems(ObjectNode list, String[] keys) {
        list.put("x-kubernetes-list-type", keys.length == 0 ? "set" : "map");
        Stream.of(keys)
                .forEach(key ->
                        list.withArrayProperty("x-kubernetes-list-map-keys").add(key));
    }

    private static void bound(ObjectNode schema, String suffix, long min, long max) {
        if (min != Long.MIN_VALUE) {
            schema.put("min" + suffix, min);
        }
        if (max != Long.MAX_VALUE) {
            schema.put("max" + suffix, max);
        }
    }

    private static JsonNode parse(String value, ObjectNode schema) {
        if (schema.path("type").asText("string").equals("string")) {
            return TextNode.valueOf(value);
        }
        try {
            return JSON.readTree(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("The default " + value + " is not JSON", e);
        }
    }
}
