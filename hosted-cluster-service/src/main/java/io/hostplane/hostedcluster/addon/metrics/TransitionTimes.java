package io.hostplane.hostedcluster.addon.metrics;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.SharedCache;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** How long after their creation clusters and pools reach certain conditions. Each is counted as it turns true. */
@Component
@OnFleetMetrics
final class TransitionTimes {
    private static final Set<String> OF_CLUSTERS = Set.of(
            "EtcdAvailable",
            "InfrastructureReady",
            "ExternalDNSReachable",
            "AWSEndpointServiceAvailable",
            "AWSEndpointAvailable");
    private static final Set<String> OF_POOLS = Set.of(
            PoolConditions.REACHED_IGNITION, PoolConditions.ALL_MACHINES_READY, PoolConditions.ALL_NODES_HEALTHY);

    private final Fleet fleet;

    TransitionTimes(Fleet fleet, PrometheusRegistry registry) {
        this.fleet = fleet;
        follow(
                fleet.clusters(),
                histogram(registry, "hosted_cluster", "HostedCluster"),
                cluster -> Stream.ofNullable(cluster.status().conditions())
                        .flatMap(List::stream)
                        .filter(condition -> condition.holds() && OF_CLUSTERS.contains(condition.type()))
                        .map(condition -> Map.entry(condition.type(), condition.lastTransitionTime())));
        follow(
                fleet.pools(),
                histogram(registry, "nodepools", "NodePool"),
                pool -> Stream.ofNullable(pool.getStatus())
                        .flatMap(status -> Stream.ofNullable(status.conditions()))
                        .flatMap(List::stream)
                        .filter(condition -> condition.status().equals("True") && OF_POOLS.contains(condition.type()))
                        .map(condition -> Map.entry(condition.type(), condition.lastTransitionTime())));
    }

    private static Histogram histogram(PrometheusRegistry registry, String name, String kind) {
        return Histogram.builder()
                .name("hypershift_%s_transition_seconds".formatted(name))
                .help("The age of a %s when a condition turns true.".formatted(kind))
                .labelNames("condition")
                .classicOnly()
                .classicUpperBounds(5, 10, 20, 30, 60, 90, 120, 180, 240, 300, 360, 480, 600)
                .withoutExemplars()
                .register(registry);
    }

    private <T extends HasMetadata> void follow(
            SharedCache<T> resources, Histogram histogram, Function<T, Stream<Map.Entry<String, Instant>>> reached) {
        resources
                .changes()
                .subscribe(change -> change.before()
                        .filter(fleet::isInThisShard)
                        .ifPresent(before -> change.after().ifPresent(after -> {
                            Set<String> earlier =
                                    reached.apply(before).map(Map.Entry::getKey).collect(toSet());
                            Instant created = Instant.parse(after.getMetadata().getCreationTimestamp());
                            reached.apply(after)
                                    .filter(condition -> !earlier.contains(condition.getKey()))
                                    .forEach(condition -> histogram
                                            .labelValues(condition.getKey())
                                            .observe((double) Duration.between(created, condition.getValue())
                                                    .toSeconds()));
                        })));
    }
}
