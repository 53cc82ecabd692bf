package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.WithApiServer;
import io.hostplane.testing.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our CRDs on a real API server. */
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pausedUntil: tomorrow                                   | must be true, false or a time such as
            etcd: {managementType: Unmanaged}                       | managementType: Unmanaged needs unmanaged
            autoscaling: {scaling: ScaleUpOnly, scaleDown: {}}      | scaleDown needs scaling: ScaleUpAndScaleDown
            capabilities: {disabled: [Ingress]}                     | disable Console too
            networking: {apiServer: {allowedCIDRBlocks: [all]}}     | must be a range such as
            imageContentSources: [{source: a, mirrors: [b, b]}]     | mirrors[1]: Duplicate value
            """)
    void aRefusalSaysWhatToDo(String spec, String refusal, ApiServer server) {
        HostedCluster cluster = Examples.cluster(server.newNamespace(), "c", spec);

        assertThatThrownBy(() -> server.client().resource(cluster).create()).hasMessageContaining(refusal);
    }

    @Test
    void theExampleForPodsIsAccepted(ApiServer server) {
        String namespace = server.newNamespace();

        assertThat(ManifestReader.read(Workspace.checkout().resolve("examples/pods.yaml")))
                .filteredOn(object -> object.getApiVersion().startsWith(Metadata.GROUP))
                .hasSize(2)
                .allSatisfy(object -> {
                    object.getMetadata().setNamespace(namespace);
                    assertThat(server.client()
                                    .resource(object)
                                    .fieldValidation(Validation.STRICT)
                                    .create())
                            .isNotNull();
                });
    }
}
