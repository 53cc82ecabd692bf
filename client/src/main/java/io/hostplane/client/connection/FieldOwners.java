package io.hostplane.client.connection;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from an object's managed fields who would undo a change: a GitOps tool, Helm, or {@code kubectl apply}. */
final class FieldOwners {
    /** These field managers set a field once, and have no manifest from which they would set it again. */
    private static final Pattern IMPERATIVE = Pattern.compile("hostplane-.*|kubectl-(annotate|create|edit|patch)");

    private FieldOwners() {}

    /** Returns a warning for each field that the merge patch changes and that another field manager owns. */
    static List<String> warnings(JsonNode live, JsonNode patch) {
        return live.at("/metadata/managedFields")
                .valueStream()
                .filter(entry ->
                        !IMPERATIVE.matcher(entry.path("manager").asText()).matches())
                .flatMap(entry -> changedFields("", patch, live, entry.path("fieldsV1"))
                        .map(field ->
                                "%s is managed by '%s', whose next apply will undo this change or fail with a conflict. Make the same change in its manifest."
                                        .formatted(field, entry.path("manager").asText())))
                .distinct()
                .toList();
    }

    private static Stream<String> changedFields(String path, JsonNode patch, JsonNode live, JsonNode owned) {
        if (owned.isMissingNode() || patch.equals(live)) {
            return Stream.empty();
        }
        if (!patch.isObject()) {
            return Stream.of(path);
        }
        return patch.propertyStream()
                .flatMap(field -> changedFields(
                        path.isEmpty() ? field.getKey() : path + "." + field.getKey(),
                        field.getValue(),
                        live.path(field.getKey()),
                        owned.path("f:" + field.getKey())));
    }
}
