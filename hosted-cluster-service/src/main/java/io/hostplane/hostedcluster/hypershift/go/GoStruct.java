package io.hostplane.hostedcluster.hypershift.go;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds the JSON of a Go struct. Its fields must be given in the order in which Go declares them. */
public final class GoStruct {
    private static final ObjectMapper JSON =
            JsonMapper.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();

    private final ObjectNode fields = JSON.createObjectNode();

    private GoStruct() {}

    public static GoStruct struct() {
        return new GoStruct();
    }

    public static GoStruct struct(String name, @Nullable Object value) {
        return struct().with(name, value);
    }

    /** The text that Go's encoder makes of a tree, which is safe to put in HTML. */
    public static String text(JsonNode tree) {
        try {
            return JSON.writeValueAsString(tree)
                    .replace("<", "\\u003c")
                    .replace(">", "\\u003e")
                    .replace("&", "\\u0026")
                    .replace("\u2028", "\\u2028")
                    .replace("\u2029", "\\u2029");
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A copy with all keys in order, as Go prints maps. */
    public static JsonNode sorted(JsonNode tree) {
        if (tree.isArray()) {
            return JSON.createArrayNode()
                    .addAll(tree.valueStream().map(GoStruct::sorted).toList());
        }
        if (!tree.isObject()) {
            return tree;
        }
        Map<String, JsonNode> entries = new TreeMap<>();
        tree.forEachEntry((key, value) -> entries.put(key, sorted(value)));
        return JSON.createObjectNode().setAll(entries);
    }

    /** A field that is written unless it is null: a pointer, a struct, or one without {@code omitempty}. */
    public GoStruct with(String name, @Nullable Object value) {
        if (value != null) {
            fields.set(name, tree(value));
        }
        return this;
    }

    public GoStruct withIf(boolean wanted, String name, Object value) {
        return wanted ? with(name, value) : this;
    }

    /** A text, number, list or map with {@code omitempty}. */
    public GoStruct unlessEmpty(String name, @Nullable Object value) {
        boolean empty = value == null
                || "".equals(value)
                || (value instanceof Number number && number.longValue() == 0)
                || (value instanceof Collection<?> items && items.isEmpty())
                || (value instanceof Map<?, ?> entries && entries.isEmpty());
        return empty ? this : with(name, value);
    }

    public ObjectNode tree() {
        return fields.deepCopy();
    }

    private static JsonNode tree(Object value) {
        if (value instanceof GoStruct struct) {
            return struct.fields;
        }
        if (value instanceof Collection<?> items) {
            return JSON.createArrayNode()
                    .addAll(items.stream().map(item -> tree(item)).toList());
        }
        return JSON.valueToTree(value instanceof Map<?, ?> entries ? new TreeMap<>(entries) : value);
    }
}
