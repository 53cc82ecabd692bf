package io.hostplane.hostedcluster.addon.metrics;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.client.fleet.ClusterPhase;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.hostedcluster.addon.metrics.Gauges.Gauge;
import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Hostplane's own gauges of one HostedCluster, which the alerts use. */
record HealthMetrics(Gauges gauges, Unstructured cluster, Instant now) {
    private static final Gauge PHASE = new Gauge("hostplane_cluster_phase", "1 for the phase that a cluster is in.");
    private static final Gauge EXPIRY = new Gauge(
            "hostplane_cluster_certificate_expiry_timestamp_seconds",
            "When the first of a control plane's certificates expires, or the Ignition CA that its workers pin.");
    private static final Gauge BACKUP_FAILING = new Gauge(
            "hostplane_cluster_backup_failing", "1 for a cluster whose last backup has failed, or was refused.");
    private static final Gauge BACKUP_AGE = new Gauge(
            "hostplane_cluster_backup_age_seconds",
            "The age of the data in a cluster's newest backup, or of the cluster if it has no backup.");
    private static final Gauge BACKED_UP =
            new Gauge("hostplane_cluster_backed_up", "1 for a cluster whose condition BackedUp is True.");

    void add(Optional<Instant> ignitionAuthorityExpiry) {
        // Prometheus sets the label "namespace" to that of the scraped pod, so another name is used.
        Labels labels = Labels.of("hosted_cluster", cluster.key());
        gauges.add(PHASE, labels.add("phase", ClusterPhase.of(cluster).toString()), 1);
        addExpiry(labels, ignitionAuthorityExpiry);
        addBackups(labels);
    }

    private void addExpiry(Labels labels, Optional<Instant> ofIgnition) {
        // A hibernated cluster's certificates are still renewed, but nothing uses them until it wakes.
        Optional<Instant> ofControlPlane = cluster.isHibernated()
                ? Optional.empty()
                : StatusAnnotations.time(cluster.annotation(StatusAnnotations.CERTIFICATES_EXPIRE));
        Stream.concat(ofControlPlane.stream(), ofIgnition.stream())
                .min(Comparator.naturalOrder())
                .ifPresent(time -> gauges.add(EXPIRY, labels, (double) time.getEpochSecond()));
    }

    private void addBackups(Labels labels) {
        cluster.condition(Operation.BACKUP.condition())
                .map(Unstructured.State::phase)
                .ifPresent(phase -> gauges.flag(
                        BACKUP_FAILING, labels, phase == OperationPhase.FAILING || phase == OperationPhase.REFUSED));
        cluster.condition(ConditionTypes.BACKED_UP).ifPresent(state -> {
            gauges.flag(BACKED_UP, labels.add("reason", state.reason()), cluster.holds(ConditionTypes.BACKED_UP));
            Instant savedUpTo = StatusAnnotations.time(cluster.annotation(StatusAnnotations.LAST_BACKUP))
                    .orElseGet(() -> Instant.parse(cluster.text("/metadata/creationTimestamp")));
            gauges.secondsSince(BACKUP_AGE, labels, savedUpTo, now);
        });
    }
}
