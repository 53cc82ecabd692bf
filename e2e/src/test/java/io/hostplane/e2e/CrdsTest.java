package io.hostplane.e2e;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionSpec;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.client.dsl.FieldValidateable;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Crds;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.Manifests;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.WithApiServer;
import io.hostplane.testing.Workspace;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our CRDs on a real API server, and beside HyperShift's. */
@WithApiServer
class CrdsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"controllerAvailabilityPolicy":"HighlyAvailable"}             | controllerAvailabilityPolicy is immutable
            {"networking":{"clusterNetwork":[{"cidr":"10.0.0.0/16"}]}}     | clusterNetwork is immutable
            {"networking":{"machineNetwork":[{"cidr":"10.0.0.0/16"}]}}     |
            {"networking":{"networkType":"Calico"}}                        | needs networkType: Other
            {"services":[]}                                                | services is immutable
            {"issuerURL":"https://other.example"}                          | issuerURL is immutable
            {"platform":{"type":"AWS"}}                                    | type is immutable
            {"secretEncryption":null}                                      | secretEncryption cannot be removed
            {"release":{"image":"kube-apiserver:v1.35.0"}}                 |
            """)
    void changesAreAcceptedOrRefused(String patch, String refusal, ApiServer server) {
        ClusterHandle cluster = ClusterHandle.create(
                server.client(), Examples.cluster(server.newNamespace(), "c", "secretEncryption: {type: aescbc}"));

        if (refusal == null) {
            cluster.patchSpec(patch);
            assertThat(cluster.get().getMetadata().getGeneration()).isEqualTo(2);
        } else {
            assertThatThrownBy(() -> cluster.patchSpec(patch)).hasMessageContaining(refusal);
        }
    }

    @Test
    void namesColumnsAndSpecFieldsAreHyperShifts() {
        Map<String, CustomResourceDefinition> theirs =
                Manifests.crdsUnder(Workspace.upstream("crds/hypershift")).stream()
                        .collect(Collectors.toMap(crd -> crd.getMetadata().getName(), crd -> crd));

        for (CustomResourceDefinition ours : Crds.all()) {
            CustomResourceDefinitionSpec expected =
                    theirs.get(ours.getMetadata().getName()).getSpec();
            CustomResourceDefinitionVersion version =
                    ours.getSpec().getVersions().get(0);
            assertThat(ours.getSpec().getNames())
                    .usingRecursiveComparison()
                    .ignoringFields("listKind")
                    .isEqualTo(expected.getNames());
            assertThat(version.getSubresources())
                    .isEqualTo(expected.getVersions().get(0).getSubresources());
            assertThat(columns(version))
                    .isEqualTo(columns(expected.getVersions().get(0)));
            assertThat(unstored("spec", spec(expected.getVersions().get(0)), spec(version)))
                    .isEmpty();
        }
    }

    @Test
    void whatHyperShiftsCommandRendersAppliesAndLosesNoFieldInOurModel(ApiServer server) {
        KubernetesSerialization json = server.client().getKubernetesSerialization();
        List<HasMetadata> objects = PrivateFiles.list(Workspace.upstream("manifests")).stream()
                .flatMap(file -> Manifests.read(file).stream())
                .filter(object -> object.getApiVersion().startsWith(Metadata.GROUP))
                .toList();

        assertThat(objects).isNotEmpty().allSatisfy(object -> {
            object.getMetadata().setNamespace(server.newNamespace());
            JsonNode stored = json.convertValue(
                    server.client()
                            .resource(object)
                            .fieldValidation(FieldValidateable.Validation.STRICT)
                            .create(),
                    JsonNode.class);
            Class<?> kind = object.getKind().equals("NodePool") ? NodePool.class : HostedCluster.class;
            Object typed = json.convertValue(stored, kind);
            assertThat(json.convertValue(typed, JsonNode.class).get("spec")).isEqualTo(stored.get("spec"));
        });
    }

    /** The fields of their schema that ours would prune. */
    private static Stream<String> unstored(String path, JSONSchemaProps theirs, JSONSchemaProps ours) {
        if (ours == null) {
            return Stream.of(path);
        }
        if (Boolean.TRUE.equals(ours.getXKubernetesPreserveUnknownFields())) {
            return Stream.empty();
        }
        if (theirs.getItems() != null) {
            return unstored(
                    path + "[]", theirs.getItems().getSchema(), ours.getItems().getSchema());
        }
        return theirs.getProperties().entrySet().stream()
                .flatMap(field -> unstored(
                        path + "." + field.getKey(),
                        field.getValue(),
                        ours.getProperties().get(field.getKey())));
    }

    private static JSONSchemaProps spec(CustomResourceDefinitionVersion version) {
        return version.getSchema().getOpenAPIV3Schema().getProperties().get("spec");
    }

    private static List<String> columns(CustomResourceDefinitionVersion version) {
        return version.getAdditionalPrinterColumns().stream()
                .map(column -> String.join(
                        " ",
                        column.getName(),
                        column.getType(),
                        column.getJsonPath(),
                        "" + requireNonNullElse(column.getPriority(), 0)))
                .toList();
    }
}
