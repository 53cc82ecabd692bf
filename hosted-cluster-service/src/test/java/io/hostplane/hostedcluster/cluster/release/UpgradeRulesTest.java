package io.hostplane.hostedcluster.cluster.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterStatus;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.testing.Examples;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradeRulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # completed | given  | wanted | pool   | nodes       | refusal
            1.33.4      | 1.33.4 | 1.34.3 | 1.31.0 | 1.31.0      |
            1.33.4      | 1.33.4 | 1.33.1 | 1.33.4 | 1.33.4      |
            1.33.4      | 1.33.4 | 1.35.0 | 1.33.4 | 1.33.4      | Complete an upgrade to a v1.34 first
            1.33.4      | 1.34.3 | 1.35.0 | 1.33.4 | 1.33.4      | Complete an upgrade to a v1.34 first
            1.33.4      | 1.33.4 | 1.32.9 | 1.32.0 | 1.32.0      | Choose a v1.33 or a v1.34
            1.33.4      | 1.34.3 | 1.33.4 | 1.33.4 | 1.33.4      |
            1.33.4      | 1.33.4 | 1.34.3 | 1.30.0 | 1.31.0      | NodePool ns/p, whose spec.release.image is v1.30.0, more than 3
            1.33.4      | 1.33.4 | 1.34.3 | 1.33.4 | 1.30.2+k3s1 | NodePool ns/p, whose nodes run v1.30.2, more than 3
            1.33.4      | 1.34.3 | 1.33.4 | 1.33.4 | 1.34.3      | whose nodes run v1.34.3, ahead
            1.33.4      | 1.34.3 | 1.34.3 | 1.30.0 | 1.30.0      |
            1.33.4      | 1.33.4 | 1.33.5 | 1.29.0 | 1.29.0      |
            1.33.4      | 1.33.4 | 1.34.3 | 1.35.0 | 1.33.4      |
                        | 1.30.0 | 1.34.3 | 1.30.0 | 1.30.0      |
            """)
    void aStepIsMeasuredFromTheLastCompletedVersionAndMayStrandNoPool(
            String completed, String given, String wanted, String ofPool, String ofNodes, String refusal) {
        HostedCluster cluster = Examples.cluster("ns", "c", "release: {image: '%s'}".formatted(image(wanted)));
        List<VersionStatus.Update> history = Stream.ofNullable(completed)
                .map(version -> new VersionStatus.Update(
                        VersionStatus.State.COMPLETED, image(version), version, Instant.EPOCH, Instant.EPOCH, false))
                .toList();
        VersionStatus version =
                new VersionStatus(new VersionStatus.Target(image(given), given), history, 1L, List.of());
        cluster.setStatus(new HostedClusterStatus(null, null, null, version, null));
        NodePool pool = new KubernetesSerialization().unmarshal("""
                metadata: {namespace: ns, name: p}
                spec: {clusterName: c, release: {image: '%s'}, platform: {type: None}, management: {upgradeType: InPlace}}
                status: {nodesInfo: {nodeVersions: [{ocpVersion: 0.0.0, kubeletVersion: v%s, readyNodeCount: 1, unreadyNodeCount: 0}]}}
                """.formatted(image(ofPool), ofNodes), NodePool.class);

        Optional<UpgradeRules.Refusal> verdict = UpgradeRules.judge(cluster, Optional.empty(), List.of(pool));

        if (refusal == null) {
            assertThat(verdict).isEmpty();
        } else {
            assertThat(verdict.orElseThrow().problem().message()).contains(refusal);
            assertThat(verdict.orElseThrow().kept().image()).isEqualTo(image(given));
        }
    }

    private static String image(String version) {
        return "kube-apiserver:v" + version;
    }
}
