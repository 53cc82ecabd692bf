package io.hostplane.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.crd.Crds;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.VersionStatus;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ModelTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    @ParameterizedTest
    @FieldSource("io.hostplane.api.crd.Crds#KINDS")
    void anObjectWithEveryFieldSurvivesTheModel(Class<? extends HasMetadata> kind) {
        JSONSchemaProps schema = Crds.all()
                .get(Crds.KINDS.indexOf(kind))
                .getSpec()
                .getVersions()
                .get(0)
                .getSchema()
                .getOpenAPIV3Schema();
        ObjectNode full = NODES.objectNode();
        List<String> parts = List.of("spec", "status");
        parts.forEach(part -> full.set(part, sample(part, schema.getProperties().get(part))));

        ObjectNode back = JSON.unmarshal(JSON.asJson(JSON.unmarshal(full.toString(), kind)), ObjectNode.class);

        assertThat(back.retain(parts)).isEqualTo(full);
    }

    @Test
    void aControlPlaneWithoutNetworkingHasTheDefaultRanges() {
        HostedControlPlane controlPlane = JSON.unmarshal("spec: {releaseImage: r}", HostedControlPlane.class);

        assertThat(controlPlane.getSpec().networking().serviceNetwork().get(0).cidr())
                .isEqualTo("172.31.0.0/16");
    }

    @Test
    void aRequiredFieldIsWrittenEvenWhenNull() {
        VersionStatus status = new VersionStatus(new VersionStatus.Target("image", "1.0.0"), null, 1, null);

        assertThat(JSON.asJson(status)).contains("\"availableUpdates\":null").doesNotContain("history");
    }

    private static JsonNode sample(String name, JSONSchemaProps schema) {
        if (Boolean.TRUE.equals(schema.getXKubernetesIntOrString())) {
            return schema.getPattern() == null ? NODES.numberNode(2) : NODES.textNode("1.5Gi");
        }
        if (!schema.getEnum().isEmpty()) {
            return schema.getEnum().get(schema.getEnum().size() - 1);
        }
        return switch (schema.getType()) {
            case "boolean" -> NODES.booleanNode(true);
            case "integer" -> NODES.numberNode(name.length());
            case "string" -> NODES.textNode("date-time".equals(schema.getFormat()) ? "2030-01-31T12:00:00Z" : name);
            case "array" -> NODES.arrayNode().add(sample(name, schema.getItems().getSchema()));
            default -> sampleObject(schema);
        };
    }

    private static JsonNode sampleObject(JSONSchemaProps schema) {
        ObjectNode object = NODES.objectNode();
        schema.getProperties().forEach((field, property) -> object.set(field, sample(field, property)));
        if (schema.getAdditionalProperties() != null) {
            object.put("anyKey", "any value");
        }
        if (Boolean.TRUE.equals(schema.getXKubernetesPreserveUnknownFields())) {
            object.putObject("unknown").put("kept", 1);
        }
        return object;
    }
}
