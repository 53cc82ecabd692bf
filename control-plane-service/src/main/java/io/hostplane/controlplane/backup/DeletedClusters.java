package io.hostplane.controlplane.backup;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.Threads;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Expires the backups of deleted clusters. A series whose cluster is gone gets a mark in the store, and goes once that mark is old enough.
 * Only series of this management cluster are judged: another that shares the store has clusters that this one cannot see.
 * A backup without an origin may be of either, so it stays.
 */
@org.springframework.stereotype.Component
final class DeletedClusters implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DeletedClusters.class);
    /** The prefix of a marker. The rest is a backup's name, with the series and the time when the cluster was first found missing. */
    static final String MARK = "deleted-";

    private static final Duration FIRST_SWEEP = Duration.ofMinutes(20);
    private static final Duration INTERVAL = Duration.ofHours(1);

    private final Backups backups;
    private final KubernetesClient client;
    private final Leadership leadership;
    private final Clock clock;
    private final Duration retention;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("expiry"));

    DeletedClusters(Backups backups, KubernetesClient client, Leadership leadership, Clock clock) {
        this.backups = backups;
        this.client = client;
        this.leadership = leadership;
        this.clock = clock;
        this.retention = backups.properties().deletedRetention();
        if (backups.properties().hasStore()) {
            long often = retention.dividedBy(4).toMillis();
            var unused = timer.scheduleWithFixedDelay(
                    () -> logFailure(this::sweep),
                    Math.min(often, FIRST_SWEEP.toMillis()),
                    Math.min(often, INTERVAL.toMillis()),
                    TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    static Optional<BackupName> parseMark(String object) {
        return object.startsWith(MARK) ? BackupName.parse(object.substring(MARK.length())) : Optional.empty();
    }

    private void sweep() {
        if (!leadership.isLeading()) {
            return;
        }
        // A cluster that is gone has no next upload, which would remove them.
        logFailure(() -> backups.store().removeAbandoned("", clock.instant(), leadership::requireLeading));
        String management = HostedClusters.managementUid(client);
        backups.store().list("").stream()
                .map(key -> key.split("/", -1))
                .filter(parts -> parts.length == 3 && Names.isName(parts[0]) && Names.isName(parts[1]))
                .collect(groupingBy(parts -> new ResourceID(parts[1], parts[0]), mapping(parts -> parts[2], toList())))
                .forEach((cluster, objects) -> logFailure(() -> sweep(cluster, objects, management)));
    }

    private void sweep(ResourceID id, List<String> objects, String management) {
        String cluster = id.getNamespace().orElseThrow() + "/" + id.getName();
        Catalog catalog = new Catalog(backups, cluster, objects);
        Optional<HostedCluster> living = HostedClusters.find(client, id);
        Optional<History> history = living.flatMap(History::ofCluster);
        Optional<String> livingSeries = history.map(History::series);
        // A restored cluster that has no backup of its own depends on those that it came from.
        Optional<String> heir = history.filter(
                        it -> catalog.backups().stream().noneMatch(name -> name.isOf(it.series())))
                .map(History::identity);
        for (String series : catalog.series()) {
            Optional<BackupName> mark = objects.stream()
                    .flatMap(name -> parseMark(name).stream())
                    .filter(name -> name.isOf(series))
                    .findFirst();
            // The mark goes, so that the time counts anew from the living cluster's deletion.
            if (livingSeries.equals(Optional.of(series))
                    || (heir.isPresent() && heir.equals(catalog.newestOf(series).map(BackupManifest::identity)))) {
                mark.ifPresent(name -> delete(cluster, MARK + name));
                continue;
            }
            // Until a cluster has recorded its series, any series may be its own.
            if ((living.isEmpty() || livingSeries.isPresent())
                    && catalog.newestOf(series)
                            .filter(manifest ->
                                    manifest.origin().managementUid().equals(management))
                            .isPresent()) {
                mark.ifPresentOrElse(name -> expireIfDue(cluster, catalog, name), () -> mark(cluster, series));
            }
        }
    }

    private void mark(String cluster, String series) {
        backups.mark(cluster, MARK + new BackupName(clock.instant(), series, false), leadership::requireLeading);
    }

    private void expireIfDue(String cluster, Catalog catalog, BackupName mark) {
        List<BackupName> own = catalog.backups().stream()
                .filter(name -> name.series().equals(mark.series()))
                .toList();
        if (Stream.concat(own.stream(), Stream.of(mark))
                .allMatch(name -> name.time().plus(retention).isBefore(clock.instant()))) {
            own.forEach(name -> delete(cluster, name.toString()));
            delete(cluster, Backups.KEYS + mark.series());
            catalog.grantsOf(mark.series()).forEach(grant -> delete(cluster, grant.toString()));
            delete(cluster, MARK + mark);
            LOG.info("Removed {} backups of {}, which has been gone since {}", own.size(), cluster, mark.time());
        }
    }

    private void delete(String cluster, String object) {
        leadership.requireLeading();
        backups.store().delete(cluster + "/" + object);
    }

    private static void logFailure(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            LOG.warn("Cannot expire the backups of deleted clusters: {}", Problem.explain(e));
        }
    }
}
