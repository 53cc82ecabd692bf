package io.hostplane.hostedcluster.addon.metrics;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.hostedcluster.addon.metrics.Gauges.Gauge;
import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The gauges of NodePools. */
record PoolMetrics(Gauges gauges, Instant now) {
    private static final Gauge COUNT = new Gauge("nodepools", "NodePools.");
    private static final Gauge FAILURES =
            new Gauge("nodepools_failure_conditions", "NodePools whose condition is not as it should be.");
    private static final Gauge SIZE = new Gauge("nodepools_size", "The nodes that a pool is to have.");
    private static final Gauge AVAILABLE = new Gauge("nodepools_available_replicas", "The nodes that a pool has.");
    private static final Gauge ROLLING_OUT = new Gauge(
            "nodepools_initial_rolling_out_duration_seconds", "The age of a pool that has never completed a rollout.");
    private static final Gauge DELETING = new Gauge("nodepools_deleting_duration_seconds", "The age of a deletion.");
    private static final Gauge PER_CLUSTER = new Gauge("hostedcluster_nodepools", "The pools of a cluster.");
    private static final Gauge CPUS =
            new Gauge("cluster_vcpus", "The virtual CPUs of a cluster's nodes. -1 if they are not known.");
    private static final Gauge CPUS_ERROR =
            new Gauge("cluster_vcpus_computation_error", "Why a cluster's virtual CPUs are not known.");

    void addZeros() {
        for (PlatformType type : PlatformType.values()) {
            Labels platform = Labels.of("platform", Gauges.spelling(type));
            gauges.add(COUNT, platform, 0);
            Expectations.ofPools(type)
                    .failures()
                    .forEach(failure -> gauges.add(FAILURES, platform.add("condition", failure), 0));
        }
    }

    void add(NodePool pool, Optional<HostedCluster> cluster, Optional<Integer> wantedMachines) {
        NodePoolSpec spec = pool.getSpec();
        Optional<NodePoolStatus> status = Optional.ofNullable(pool.getStatus());
        Labels platform = Labels.of("platform", Gauges.spelling(spec.platform().type()));
        gauges.add(COUNT, platform, 1);
        Expectations expected = Expectations.of(spec);
        status.map(NodePoolStatus::conditions).orElse(List.of()).stream()
                .flatMap(condition -> expected.failure(condition.type(), condition.status()).stream())
                .forEach(failure -> gauges.add(FAILURES, platform.add("condition", failure), 1));

        Labels labels = Labels.of(
                "namespace", pool.getMetadata().getNamespace(),
                "name", pool.getMetadata().getName(),
                "_id", cluster.map(it -> it.getSpec().clusterID()).orElse(""),
                "cluster_name", spec.clusterName(),
                "platform", Gauges.spelling(spec.platform().type()));
        gauges.add(
                SIZE,
                labels,
                Optional.ofNullable(spec.replicas()).or(() -> wantedMachines).orElse(0));
        gauges.add(AVAILABLE, labels, replicas(pool));
        if (status.map(NodePoolStatus::version).orElse("").isEmpty()) {
            gauges.secondsSince(
                    ROLLING_OUT, labels, Instant.parse(pool.getMetadata().getCreationTimestamp()), now);
        }
        if (pool.isMarkedForDeletion()) {
            gauges.secondsSince(
                    DELETING, labels, Instant.parse(pool.getMetadata().getDeletionTimestamp()), now);
        }
    }

    void addTotals(HostedCluster cluster, List<NodePool> pools, Function<NodePool, InstanceTypes.Cpus> perNode) {
        Labels labels = ClusterMetrics.identity(cluster)
                .add("platform", Gauges.spelling(cluster.getSpec().platform().type()));
        gauges.add(PER_CLUSTER, labels, pools.size());
        double total = 0;
        for (NodePool pool : pools.stream().filter(it -> replicas(it) > 0).toList()) {
            InstanceTypes.Cpus cpus = perNode.apply(pool);
            if (!cpus.error().isEmpty()) {
                gauges.add(CPUS_ERROR, labels.add("reason", cpus.error()), 1);
                total = -1;
                break;
            }
            total += (double) cpus.count() * replicas(pool);
        }
        gauges.add(CPUS, labels, total);
    }

    private static int replicas(NodePool pool) {
        return Optional.ofNullable(pool.getStatus())
                .map(NodePoolStatus::replicas)
                .orElse(0);
    }
}
