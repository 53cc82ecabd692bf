package io.hostplane.api.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hostplane.api.Metadata;
import io.hostplane.text.DocumentReader;
import io.hostplane.text.Redaction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One field that changes. Its old or new value is null if the field is absent there. A difference never holds a Secret's value. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Difference(
        String field, @Nullable String before, @Nullable String after) {
    private static final String HIDDEN = "(hidden)";
    private static final int MAX_LENGTH = 200;
    private static final Set<String> BOOKKEEPING = Set.of(
            "status",
            "metadata.resourceVersion",
            "metadata.generation",
            "metadata.managedFields",
            "metadata.uid",
            "metadata.creationTimestamp",
            "metadata.annotations." + Metadata.APPLIED_HASH,
            "metadata.annotations." + Metadata.LAST_APPLIED,
            "metadata.annotations.deployment.kubernetes.io/revision");

    static List<Difference> between(JsonNode before, JsonNode after) {
        boolean secret = after.path("kind").asText().equals("Secret");
        return compare("", before, after)
                .map(it -> new Difference(it.field, shown(it.before, secret), shown(it.after, secret)))
                .toList();
    }

    private static Stream<Difference> compare(String field, JsonNode before, JsonNode after) {
        if (before.isNull() || after.isNull()) {
            return compare(
                    field,
                    before.isNull() ? MissingNode.getInstance() : before,
                    after.isNull() ? MissingNode.getInstance() : after);
        }
        if (before.equals(after) || BOOKKEEPING.contains(field)) {
            return Stream.empty();
        }
        if (!before.isValueNode() && !after.isValueNode() && !before.isArray() && !after.isArray()) {
            return Stream.concat(before.propertyStream(), after.propertyStream())
                    .map(Map.Entry::getKey)
                    .distinct()
                    .sorted()
                    .flatMap(name ->
                            compare(field.isEmpty() ? name : field + "." + name, before.path(name), after.path(name)));
        }
        List<Difference> inner = before.isArray() && after.isArray()
                ? ofLists(
                                field,
                                before.valueStream().toList(),
                                after.valueStream().toList())
                        .toList()
                : List.of();
        if (before.isTextual() && after.isTextual()) {
            inner = ofFiles(field, Redaction.redact(before.asText()), Redaction.redact(after.asText()))
                    .toList();
        }
        return inner.isEmpty() ? Stream.of(new Difference(field, text(before), text(after))) : inner.stream();
    }

    /** Items that have names are matched by name. Any other item is reported as added or removed as a whole. */
    private static Stream<Difference> ofLists(String field, List<JsonNode> before, List<JsonNode> after) {
        List<JsonNode> all = Stream.concat(before.stream(), after.stream()).toList();
        if (Stream.of(before, after)
                .allMatch(items -> items.stream()
                                .filter(item -> item.has("name"))
                                .map(item -> item.get("name"))
                                .distinct()
                                .count()
                        == items.size())) {
            BiFunction<List<JsonNode>, JsonNode, JsonNode> named = (items, name) -> items.stream()
                    .filter(item -> item.get("name").equals(name))
                    .findFirst()
                    .orElse(MissingNode.getInstance());
            return all.stream()
                    .map(item -> item.get("name"))
                    .distinct()
                    .flatMap(name -> compare(
                            "%s[%s]".formatted(field, name.asText()),
                            named.apply(before, name),
                            named.apply(after, name)));
        }
        Set<JsonNode> had = Set.copyOf(before);
        Set<JsonNode> has = Set.copyOf(after);
        return Stream.concat(
                before.stream()
                        .filter(item -> !has.contains(item))
                        .map(item -> new Difference(field + "[]", text(item), null)),
                after.stream()
                        .filter(item -> !had.contains(item))
                        .map(item -> new Difference(field + "[]", null, text(item))));
    }

    /** Compares JSON field by field, and other text line by line. The text is already redacted, because a single line of a key cannot be recognized. */
    private static Stream<Difference> ofFiles(String field, String before, String after) {
        if (before.startsWith("{") && after.startsWith("{")) {
            try {
                return compare(
                        field,
                        DocumentReader.read(before, field).get(0),
                        DocumentReader.read(after, field).get(0));
            } catch (IllegalArgumentException e) {
                return Stream.empty();
            }
        }
        Function<String, List<JsonNode>> lines =
                text -> text.lines().<JsonNode>map(TextNode::valueOf).toList();
        return before.contains("\n") ? ofLists(field, lines.apply(before), lines.apply(after)) : Stream.empty();
    }

    private static @Nullable String text(JsonNode value) {
        return value.isMissingNode() ? null : value.isValueNode() ? value.asText() : value.toString();
    }

    private static @Nullable String shown(@Nullable String value, boolean secret) {
        if (value == null || secret) {
            return value == null ? null : HIDDEN;
        }
        String clean = Redaction.redact(value);
        return clean.length() <= MAX_LENGTH ? clean : clean.substring(0, MAX_LENGTH) + "...";
    }
}
