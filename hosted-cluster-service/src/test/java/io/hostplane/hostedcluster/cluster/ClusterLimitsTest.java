package io.hostplane.hostedcluster.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.flavour.kubernetes.KubernetesChecks;
import io.hostplane.testing.Examples;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ClusterLimitsTest {
    @Test
    void theControlPlanesNamespace() {
        assertThat(problem(63)).isEmpty();
        assertThat(problem(64).orElseThrow()).hasMessageContaining("would have 64 characters, and may have 63");
    }

    private static Optional<Problem> problem(int length) {
        Problems problems = new Problems();
        HostedCluster cluster = Examples.cluster(
                "clusters", "c".repeat(length - "clusters-".length()), "etcd: {managementType: Managed}");
        ClusterChecks.run(cluster, Optional.empty(), problems);
        KubernetesChecks.run(cluster, problems);
        return problems.combined();
    }
}
