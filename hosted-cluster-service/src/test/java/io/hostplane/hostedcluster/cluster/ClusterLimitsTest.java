package io.hostplane.hostedcluster.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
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
        ClusterChecks.run(
                Examples.cluster(
                        "clusters", "c".repeat(length - "clusters-".length()), "etcd: {managementType: Managed}"),
                Optional.empty(),
                true,
                problems);
        return problems.combined();
    }
}
