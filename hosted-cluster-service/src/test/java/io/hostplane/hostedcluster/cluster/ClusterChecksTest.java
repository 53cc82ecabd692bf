package io.hostplane.hostedcluster.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.flavour.openshift.OpenShiftChecks;
import io.hostplane.testing.Examples;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ClusterChecksTest {
    @Test
    void aRouteIsRefusedWhereNoneIsServed() {
        HostedCluster cluster = Examples.cluster(
                "clusters",
                "a",
                "release: {image: 'example/release:4'}\netcd: {managementType: Managed}\n"
                        + Examples.services("{type: Route}")
                                .replaceFirst("Route", "Route, route: {hostname: api.test}"));

        assertThat(problem(cluster, true)).isEmpty();
        assertThat(problem(cluster, false).orElseThrow().message())
                .contains("spec.services asks for a Route", "route.openshift.io");
    }

    private static Optional<Problem> problem(HostedCluster cluster, boolean routesServed) {
        Problems problems = new Problems();
        ClusterChecks.run(cluster, Optional.empty(), problems);
        OpenShiftChecks.run(cluster, routesServed, problems);
        return problems.combined();
    }
}
