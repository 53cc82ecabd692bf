package io.hostplane.hostedcluster.addon.metrics;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.client.CustomResource;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.hostedcluster.addon.expiry.ExpiryWarnings;
import io.hostplane.hostedcluster.addon.management.OwnImage;
import io.hostplane.hostedcluster.flavour.openshift.release.ReleaseRules;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.operate.FleetView;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Answers a scrape from the leader's caches. A standby replica reports only its version, so that sums count nothing twice. */
@Component
@OnFleetMetrics
final class FleetCollector implements MultiCollector {
    private final Fleet fleet;
    private final ProxyAuthorities proxies;
    private final ExpiryWarnings expiries;
    private final InstanceTypes instanceTypes;
    private final OwnImage image;
    private final ServiceIdentity identity;
    private final Clock clock;

    FleetCollector(
            Fleet fleet,
            ProxyAuthorities proxies,
            ExpiryWarnings expiries,
            InstanceTypes instanceTypes,
            OwnImage image,
            ServiceIdentity identity,
            Clock clock,
            PrometheusRegistry registry) {
        this.fleet = fleet;
        this.proxies = proxies;
        this.expiries = expiries;
        this.instanceTypes = instanceTypes;
        this.image = image;
        this.identity = identity;
        this.clock = clock;
        registry.register(this);
    }

    @Override
    public MetricSnapshots collect() {
        Gauges gauges = new Gauges();
        Instant now = clock.instant();
        fleet.clusters().all().map(this::reported).ifPresent(clusters -> {
            ClusterMetrics metrics = new ClusterMetrics(gauges, now);
            metrics.addZeros();
            clusters.forEach(cluster -> metrics.add(cluster, proxies.firstExpiry(cluster)));
            clusters.forEach(cluster -> new HealthMetrics(gauges, FleetView.of(cluster), now)
                    .add(expiries.ignitionAuthorityExpiry(cluster)));
            fleet.pools()
                    .all()
                    .map(this::reported)
                    .ifPresent(pools -> add(new PoolMetrics(gauges, now), clusters, pools));
        });
        return new MetricSnapshots(Stream.<MetricSnapshot>concat(Stream.of(info()), gauges.snapshots())
                .toList());
    }

    private void add(PoolMetrics metrics, List<HostedCluster> clusters, List<NodePool> pools) {
        Map<String, HostedCluster> clustersByKey = clusters.stream().collect(toMap(Metadata::key, cluster -> cluster));
        Map<String, List<NodePool>> poolsByCluster = pools.stream()
                .collect(groupingBy(pool ->
                        pool.getMetadata().getNamespace() + "/" + pool.getSpec().clusterName()));
        metrics.addZeros();
        poolsByCluster.forEach((key, its) -> its.forEach(pool -> metrics.add(
                pool,
                Optional.ofNullable(clustersByKey.get(key)),
                fleet.wantedMachines().of(pool))));
        clustersByKey.forEach((key, cluster) ->
                metrics.addTotals(cluster, poolsByCluster.getOrDefault(key, List.of()), instanceTypes::of));
    }

    private InfoSnapshot info() {
        OwnImage.Image running = image.get().orElse(new OwnImage.Image("not found", "not found"));
        Labels labels = Labels.of(
                "version", identity.version(),
                "image", running.name(),
                "imageId", running.id(),
                "latestSupportedVersion", ReleaseRules.supported().get(0) + ".0",
                "goVersion", "java" + Runtime.version(),
                "goArch", System.getProperty("os.arch").replace("aarch64", "arm64"));
        return InfoSnapshot.builder()
                .name("hypershift_operator")
                .help("What this replica runs.")
                .dataPoint(new InfoSnapshot.InfoDataPointSnapshot(labels))
                .build();
    }

    private <T extends CustomResource<?, ?>> List<T> reported(List<T> resources) {
        return resources.stream()
                .filter(resource -> resource.getSpec() != null && fleet.isInThisShard(resource))
                .toList();
    }
}
