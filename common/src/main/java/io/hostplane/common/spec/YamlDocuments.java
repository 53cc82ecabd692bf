package io.hostplane.common.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.common.status.Problem;
import io.hostplane.text.DocumentReader;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads users' YAML or JSON as kubectl does: with aliases and merge keys, and without times or sexagesimal numbers. */
public final class YamlDocuments {
    private YamlDocuments() {}

    /** A ConfigMap's entries by name. kubectl stores a file as binary data unless it is UTF-8. */
    public static SortedMap<String, String> entries(ConfigMap source) {
        source.getBinaryData().keySet().stream().findFirst().ifPresent(entry -> {
            throw Problem.invalid("The entry '%s' of ConfigMap %s is binary. Save the file as UTF-8 text."
                    .formatted(entry, source.getMetadata().getName()));
        });
        return new TreeMap<>(source.getData());
    }

    /**
     * The documents that are not empty, without their null fields.
     *
     * @param place names the text in a {@link Problem}, as in "the entry 'x' of ConfigMap y"
     */
    public static List<JsonNode> read(String text, String place) {
        try {
            return DocumentReader.read(text, place);
        } catch (IllegalArgumentException e) {
            throw Problem.invalid(requireNonNull(e.getMessage()));
        }
    }
}
