package io.hostplane.crdgenerator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Required;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives the OpenAPI schema of a Java type. */
final class Schemas {
    private static final String NUMBER = "[+-]?(\\d+\\.?\\d*|\\.\\d+)";
    private static final String QUANTITY = "^" + NUMBER + "([KMGTPE]i|[numkMGTPE]|[eE]" + NUMBER + ")?$";

    private Schemas() {}

    static ObjectNode of(Class<?> type) {
        ObjectNode schema = shape(type);
        Constraints.apply(type, schema);
        return schema;
    }

    static ObjectNode typed(String type) {
        return JsonNodeFactory.instance.objectNode().put("type", type);
    }

    private static ObjectNode of(AnnotatedType type) {
        if (!(type instanceof AnnotatedParameterizedType generic)) {
            return of((Class<?>) type.getType());
        }
        AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
        AnnotatedType element = arguments[arguments.length - 1];
        ObjectNode elements = of(element);
        Constraints.apply(element, elements);
        Class<?> container = (Class<?>) ((ParameterizedType) generic.getType()).getRawType();
        if (container == List.class) {
            return typed("array").set("items", elements);
        } else if (container == Map.class) {
            return typed("object").set("additionalProperties", elements);
        }
        throw new IllegalArgumentException(type + " has no schema: use a List or a Map");
    }

    private static ObjectNode shape(Class<?> type) {
        if (type == String.class) {
            return typed("string");
        } else if (type == boolean.class || type == Boolean.class) {
            return typed("boolean");
        } else if (type == int.class || type == Integer.class) {
            return typed("integer").put("format", "int32");
        } else if (type == long.class || type == Long.class) {
            return typed("integer").put("format", "int64");
        } else if (type == Instant.class) {
            return typed("string").put("format", "date-time");
        } else if (type == IntOrString.class) {
            return intOrString();
        } else if (type == Quantity.class) {
            return intOrString().put("pattern", QUANTITY);
        } else if (type.isEnum()) {
            ObjectNode schema = typed("string");
            jsonFields(type)
                    .forEach(constant -> schema.withArrayProperty("enum").add(nameOf(constant)));
            return schema;
        }
        return type.isRecord() ? ofRecord(type) : ofKubernetesType(type);
    }

    private static ObjectNode intOrString() {
        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("x-kubernetes-int-or-string", true);
        schema.putArray("anyOf").add(typed("integer")).add(typed("string"));
        return schema;
    }

    private static ObjectNode ofRecord(Class<?> type) {
        ObjectNode schema = typed("object");
        for (RecordComponent component : type.getRecordComponents()) {
            if (component.getAccessor().isAnnotationPresent(JsonAnyGetter.class)) {
                schema.put("x-kubernetes-preserve-unknown-fields", true);
                continue;
            }
            JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
            String name = renamed == null ? component.getName() : renamed.value();
            ObjectNode property = of(component.getAnnotatedType());
            Constraints.apply(component, property);
            Constraints.applyToParent(component, name, schema);
            schema.withObjectProperty("properties").set(name, property);
            if (isRequired(component)) {
                schema.withArrayProperty("required").add(name);
            }
        }
        return schema;
    }

    private static boolean isRequired(RecordComponent component) {
        Required stated = component.getAnnotation(Required.class);
        return stated != null
                ? stated.value()
                : !component.isAnnotationPresent(Default.class)
                        && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** One of fabric8's classes, such as Toleration, which say nothing of constraints. */
    private static ObjectNode ofKubernetesType(Class<?> type) {
        ObjectNode schema = typed("object");
        jsonFields(type)
                .forEach(field ->
                        schema.withObjectProperty("properties").set(nameOf(field), of(field.getAnnotatedType())));
        if (!schema.has("properties")) {
            throw new IllegalArgumentException(type + " has no schema: use a record");
        }
        return schema;
    }

    private static Stream<Field> jsonFields(Class<?> type) {
        return Stream.of(type.getDeclaredFields())
                .filter(field -> field.isAnnotationPresent(JsonProperty.class))
                .sorted(Comparator.comparing(Schemas::nameOf));
    }

    private static String nameOf(Field field) {
        return requireNonNull(field.getAnnotation(JsonProperty.class)).value();
    }
}
