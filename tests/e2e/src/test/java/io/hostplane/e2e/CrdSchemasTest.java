package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.crd.Crds;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.testing.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Our CRDs beside HyperShift's, keyword by keyword. What rules and patterns say is left to {@link CrdVerdictsTest}. */
class CrdSchemasTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final String SCHEMA = "/spec/versions/0/schema/openAPIV3Schema";

    @Test
    void namesColumnsAndSubresourcesAreHyperShifts() {
        assertThat(ours()).allSatisfy(crd -> assertThat(envelope(crd)).isEqualTo(envelope(theirs(crd))));
    }

    @Test
    void theSchemasAreHyperShiftsButForTheDocumentedDifferences() {
        Set<String> differences = new TreeSet<>();
        for (JsonNode crd : ours()) {
            String kind = crd.at("/spec/names/kind").asText();
            List<String> ours = facts(kind, crd.at(SCHEMA)).toList();
            List<String> theirs = facts(kind, theirs(crd).at(SCHEMA)).toList();
            without(ours, theirs).forEach(fact -> differences.add("+ " + fact));
            without(theirs, ours).forEach(fact -> differences.add("- " + fact));
        }

        assertThat(differences)
                .containsExactlyInAnyOrder(
                        "+ HostedCluster.status.version.history[].state enum [Completed, Partial]",
                        "+ HostedControlPlane.status.versionStatus.history[].state enum [Completed, Partial]",
                        "+ NodePool.status.conditions x-kubernetes-list-type \"map\"",
                        "+ NodePool.status.conditions x-kubernetes-list-map-keys [\"type\"]");
    }

    private static List<JsonNode> ours() {
        return Crds.all().stream()
                .map(crd -> JSON.convertValue(crd, JsonNode.class))
                .toList();
    }

    private static JsonNode theirs(JsonNode ours) {
        String file = "crds/hypershift/" + ours.at("/metadata/name").asText() + ".yaml";
        HasMetadata crd = ManifestReader.read(Workspace.upstream(file)).get(0);
        return JSON.convertValue(crd, JsonNode.class);
    }

    private static JsonNode envelope(JsonNode crd) {
        ObjectNode spec = crd.get("spec").deepCopy();
        spec.withObject("/names").remove("listKind");
        spec.withObject("/versions/0").remove("schema");
        for (JsonNode column : spec.at("/versions/0/additionalPrinterColumns")) {
            ((ObjectNode) column)
                    .put("priority", column.path("priority").asInt())
                    .remove("description");
        }
        return spec;
    }

    private static Stream<String> without(List<String> facts, List<String> others) {
        Set<String> known = Set.copyOf(others);
        return facts.stream().filter(fact -> !known.contains(fact));
    }

    /** One line for each thing that a schema says of a path. */
    private static Stream<String> facts(String path, JsonNode schema) {
        return schema.propertyStream().flatMap(keyword -> switch (keyword.getKey()) {
            case "properties" ->
                keyword.getValue()
                        .propertyStream()
                        .flatMap(field -> facts(path + "." + field.getKey(), field.getValue()));
            case "items", "additionalProperties" -> facts(path + "[]", keyword.getValue());
            default -> meaning(keyword, schema).map(fact -> path + " " + fact);
        });
    }

    private static Stream<String> meaning(Map.Entry<String, JsonNode> keyword, JsonNode schema) {
        String name = keyword.getKey();
        JsonNode value = keyword.getValue();
        boolean saysNothing = switch (name) {
            case "description" -> true;
            case "x-kubernetes-list-type" -> value.asText().equals("atomic");
            case "format" -> value.asText().equals("int64") || schema.has("items");
            default -> false;
        };
        if (saysNothing) {
            return Stream.empty();
        }
        return switch (name) {
            case "pattern" -> Stream.of("has a pattern");
            case "required" -> value.valueStream().map(field -> "requires " + field.asText());
            case "enum" ->
                Stream.of("enum "
                        + value.valueStream().map(JsonNode::asText).sorted().toList());
            case "default" -> Stream.of("default " + sorted(value));
            case "x-kubernetes-validations" ->
                value.valueStream()
                        .map(rule ->
                                rule.get("rule").asText().contains("oldSelf") ? "restricts changes" : "has a rule");
            default -> Stream.of(name + " " + value);
        };
    }

    private static String sorted(JsonNode value) {
        return value.isObject()
                ? value.propertyStream()
                        .map(field -> field.getKey() + ": " + sorted(field.getValue()))
                        .sorted()
                        .toList()
                        .toString()
                : value.toString();
    }
}
