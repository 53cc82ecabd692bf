package io.hostplane.hostedcluster.clusterapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.testing.Examples;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterApiTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4.20 | None  | V1BETA1         | nothing
            4.21 | None  | V1BETA1         | OpenShift 4.21 needs cluster.x-k8s.io/v1beta2
            4.20 | Agent | V1BETA1         | The Agent provider needs cluster.x-k8s.io/v1beta2
            5.0  | None  | V1BETA2         | OpenShift 5.0 needs cluster.x-k8s.io/v1beta1
            5.0  | Agent | V1BETA1 V1BETA2 | nothing
            """)
    void aMissingVersionIsNamed(String release, String platform, String served, String missing) {
        ClusterApi api = new ClusterApi(
                CapiVersion.V1BETA1,
                Stream.of(served.split(" ")).map(CapiVersion::valueOf).toList(),
                "");

        assertThat(api.missingFor(openShift(platform), Minor.of(release))
                        .map(Exception::getMessage)
                        .orElse("nothing"))
                .startsWith(missing);
    }

    @Test
    void onlyAClusterWithoutItsOwnManagerIsLabelledForTheManagementClusters() {
        ClusterApi api = new ClusterApi(CapiVersion.V1BETA2, List.of(), "ours");

        assertThat(api.labels(Examples.cluster("n", "c", "{}"))).containsEntry("cluster.x-k8s.io/watch-filter", "ours");
        assertThat(api.labels(openShift("KubeVirt"))).isEmpty();
    }

    private static HostedCluster openShift(String platform) {
        return Examples.cluster(
                "n",
                "c",
                "{release: {image: 'quay.io/openshift-release-dev/ocp-release:4.20.0-multi'}, platform: {type: %s}}"
                        .formatted(platform));
    }
}
