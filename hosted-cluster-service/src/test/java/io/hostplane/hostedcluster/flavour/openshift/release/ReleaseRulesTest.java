package io.hostplane.hostedcluster.flavour.openshift.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterStatus;
import io.hostplane.common.status.Problems;
import io.hostplane.testing.Examples;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleaseRulesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            ,       4.14.0,      OVNKubernetes, ,
            ,       5.1.9,       OVNKubernetes, ,
            ,       4.24.0-ec.1, OVNKubernetes, ,
            ,       4.13.9,      OVNKubernetes, ,                              Choose one from 4.14 to 5.1
            ,       5.2.0,       OVNKubernetes, ,                              Choose one from 4.14 to 5.1
            ,       latest,      OVNKubernetes, ,                              Choose one from 4.14 to 5.1
            ,       5.2.0,       OVNKubernetes, skip-release-image-validation,
            4.23.1, 5.0.0,       OVNKubernetes, ,
            4.20.5, 4.20.1,      OVNKubernetes, ,
            5.0.0,  4.22.0,      OVNKubernetes, ,                              cannot go back
            ,       4.14.0,      OpenShiftSDN,  ,                              OpenShiftSDN ended with 4.10
            4.14.0, 4.14.1,      OpenShiftSDN,  ,
            4.14.0, 4.15.0,      OpenShiftSDN,  ,                              cannot move to another minor
            """)
    void judgesAVersion(String current, String wanted, String network, String annotation, String refusal) {
        HostedCluster cluster =
                Examples.cluster("ns", "c", "{release: {image: r}, networking: {networkType: %s}}".formatted(network));
        cluster.getMetadata()
                .setAnnotations(annotation == null ? Map.of() : Map.of(Metadata.GROUP + "/" + annotation, ""));
        if (current != null) {
            cluster.setStatus(new KubernetesSerialization()
                    .unmarshal(
                            "version: {desired: {image: r, version: %s}}".formatted(current),
                            HostedClusterStatus.class));
        }
        Problems problems = new Problems();

        assertThat(problems.run(() -> ReleaseRules.requireSupported(cluster, wanted)))
                .isEqualTo(refusal == null);
        problems.combined().ifPresent(problem -> assertThat(problem.message()).contains(refusal));
    }
}
