package io.hostplane.hostedcluster.addon.scheduling.sizing;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolStatus;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How many nodes a cluster has. */
final class NodeCount {
    private NodeCount() {}

    /** Returns the count that the control plane reports, or else the sum of the pools. Empty means that it cannot be known. */
    static Optional<Long> of(HostedCluster cluster, Set<HostedControlPlane> controlPlanes, Set<NodePool> pools) {
        Optional<Long> reported = controlPlanes.stream()
                .flatMap(it -> Stream.ofNullable(it.status().nodeCount()))
                .findFirst();
        if (reported.isPresent()) {
            return reported;
        }
        // Cluster API counts no node while it cannot reach the API server.
        boolean answers = Condition.find(cluster.status().conditions(), ConditionTypes.API_SERVER_AVAILABLE)
                .filter(Condition::holds)
                .isPresent();
        if (!answers
                && Metadata.label(cluster, Sizes.LABEL).isPresent()
                && pools.stream().anyMatch(pool -> pool.getSpec().autoScaling() != null)) {
            return Optional.empty();
        }
        return Optional.of(pools.stream().mapToLong(NodeCount::of).sum());
    }

    private static long of(NodePool pool) {
        return pool.getSpec().autoScaling() == null
                ? requireNonNullElse(pool.getSpec().replicas(), 0)
                : Optional.ofNullable(pool.getStatus())
                        .map(NodePoolStatus::replicas)
                        .orElse(0);
    }
}
