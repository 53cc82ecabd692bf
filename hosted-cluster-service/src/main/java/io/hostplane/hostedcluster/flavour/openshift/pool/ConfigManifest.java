package io.hostplane.hostedcluster.flavour.openshift.pool;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/**
 * One YAML document of a ConfigMap.
 *
 * @param place how a {@link Problem} names the document
 */
record ConfigManifest(ObjectNode tree, String place) {
    private static final ObjectMapper YAML = YAMLMapper.builder()
            .disable(YAMLGenerator.Feature.SPLIT_LINES, YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .build();
    private static final Map<JsonNodeType, String> TYPES = Map.ofEntries(
            Map.entry(JsonNodeType.OBJECT, "a mapping"),
            Map.entry(JsonNodeType.ARRAY, "a list"),
            Map.entry(JsonNodeType.STRING, "text"),
            Map.entry(JsonNodeType.NUMBER, "a number"),
            Map.entry(JsonNodeType.BOOLEAN, "true or false"));

    /** Throws a {@link Problem} if the entry is missing, or is not made of YAML mappings. */
    static List<ConfigManifest> read(ConfigMap source, String entry) {
        String text = source.getData().get(entry);
        if (text == null) {
            throw invalid("%s has no text entry '%s'. Put its manifests there, in UTF-8."
                    .formatted(Metadata.describe(source), entry));
        }
        String whole = "the entry '%s' of %s".formatted(entry, Metadata.describe(source));
        List<ConfigManifest> manifests = new ArrayList<>();
        for (JsonNode document : documents(text, whole)) {
            String place = "document %d of %s".formatted(manifests.size() + 1, whole);
            if (!(document instanceof ObjectNode tree)) {
                throw invalid("There is no manifest in %s. Write one with apiVersion and kind.".formatted(place));
            }
            ConfigManifest manifest = new ConfigManifest(tree, place);
            manifest.expect("/metadata", JsonNodeType.OBJECT);
            manifest.expect("/metadata/name", JsonNodeType.STRING);
            manifest.expectTexts("/metadata/labels", JsonNodeType.OBJECT);
            manifest.expectTexts("/metadata/annotations", JsonNodeType.OBJECT);
            manifest.expect("/spec", JsonNodeType.OBJECT);
            manifests.add(manifest);
        }
        return manifests;
    }

    /** Joins the documents in an order that does not depend on the order of their sources. */
    static String join(Stream<? extends JsonNode> documents) {
        return documents.map(ConfigManifest::yaml).sorted().collect(joining("---\n"));
    }

    static String yaml(JsonNode document) {
        try {
            return YAML.writeValueAsString(GoStruct.sorted(document));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Problem invalid(String message) {
        return new Problem(Reasons.VALIDATION_FAILED, message);
    }

    String kind() {
        return tree.path("kind").asText();
    }

    /** Throws a {@link Problem} unless the manifest is of one of these kinds, each with its {@code apiVersion}. */
    void expectKind(Map<String, String> versions) {
        String version = versions.get(kind());
        if (version == null) {
            throw refusal("kind", "must be one of " + String.join(", ", new TreeSet<>(versions.keySet())));
        }
        if (!version.equals(tree.path("apiVersion").asText())) {
            throw refusal("apiVersion", "must be " + version);
        }
    }

    /** The field may be absent. */
    void expect(String pointer, JsonNodeType type) {
        if (!tree.at(pointer).isMissingNode() && tree.at(pointer).getNodeType() != type) {
            throw refusal(pointer, "must be " + TYPES.get(type));
        }
    }

    /** Like {@link #expect}, for a list or a mapping whose values must be strings. */
    void expectTexts(String pointer, JsonNodeType type) {
        expect(pointer, type);
        if (!tree.at(pointer).valueStream().allMatch(JsonNode::isTextual)) {
            throw refusal(pointer, "must hold only text, with numbers and booleans in quotes");
        }
    }

    void require(String pointer, JsonNodeType type) {
        if (tree.at(pointer).isMissingNode()) {
            throw refusal(pointer, "is missing");
        }
        expect(pointer, type);
    }

    /** Throws a {@link Problem} if the spec has another field, which an operator would drop without a word. */
    void expectSpec(Map<String, JsonNodeType> fields) {
        tree.path("spec").forEachEntry((name, value) -> {
            JsonNodeType type = fields.get(name);
            if (type == null) {
                throw refusal(
                        "spec." + StringUtils.truncate(name, 60),
                        "is none of a %s's fields: %s"
                                .formatted(kind(), String.join(", ", new TreeSet<>(fields.keySet()))));
            }
            expect("/spec/" + name, type);
        });
    }

    private Problem refusal(String pointer, String complaint) {
        return invalid("In %s, %s %s. Correct it."
                .formatted(place, pointer.replaceFirst("^/", "").replace('/', '.'), complaint));
    }

    private static List<JsonNode> documents(String text, String place) {
        try {
            return YamlDocuments.read(text, place);
        } catch (Problem problem) {
            throw invalid(problem.message());
        }
    }
}
