package io.hostplane.client.cluster;

import io.hostplane.api.ConditionTypes;
import io.hostplane.client.Outcome;
import io.hostplane.client.Pause;
import io.hostplane.client.Progress;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ClusterPhase;
import io.hostplane.client.fleet.ClusterSummary;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.text.PlainText;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows a cluster until it is available, or gone. */
record ClusterWaiter(WaitPolicy policy) {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    /** A service's stale cache can make a new cluster look blocked for a moment, so the wait gives up only after this time. */
    private static final Duration BLOCKED_GRACE = Duration.ofSeconds(5);

    private static final List<Map.Entry<String, String>> MILESTONES = List.of(
            Map.entry(ConditionTypes.RECONCILIATION_SUCCEEDED, "The control plane has its namespace"),
            Map.entry(ConditionTypes.CERTIFICATES_VALID, "Its keys and certificates are made"),
            Map.entry(ConditionTypes.ETCD_AVAILABLE, "etcd is healthy"),
            Map.entry(ConditionTypes.API_SERVER_AVAILABLE, "kube-apiserver answers"));

    Outcome untilAvailable(Management management, Management.Name name) {
        Progress progress = management.progress();
        progress.step("Created HostedCluster " + name);
        Instant deadline = policy.deadline();
        Instant lastUnblocked = Instant.now();
        Set<String> reported = new HashSet<>();
        while (policy.waits()) {
            Unstructured cluster = management.cluster(name);
            MILESTONES.stream()
                    .filter(milestone -> cluster.holds(milestone.getKey()))
                    .map(Map.Entry::getValue)
                    .filter(reported::add)
                    .forEach(progress::step);
            ClusterSummary summary =
                    ClusterSummary.ofAll(List.of(cluster), List.of()).get(0);
            if (summary.phase().answers()) {
                progress.step("Available at " + summary.endpoint());

                return new Outcome.Done();
            }
            // A pod that cannot start may start later, but an invalid spec stays invalid, so only the latter ends the
            // wait early.
            boolean refused = cluster.isStuck()
                    || cluster.when(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, false)
                            .isPresent();
            lastUnblocked = refused ? lastUnblocked : Instant.now();
            if (summary.phase() == ClusterPhase.BLOCKED && reported.add(summary.problem())) {
                progress.step(PlainText.of(summary.problem()));
            }
            if (Instant.now().isAfter(deadline) || Instant.now().isAfter(lastUnblocked.plus(BLOCKED_GRACE))) {
                return new Outcome.Unfinished(
                        "It is not available. It stays, and goes on once this is mended:", management.explain(cluster));
            }
            Pause.of(POLL_INTERVAL);
        }
        return new Outcome.Submitted();
    }

    Outcome untilGone(Management management, Unstructured deleted) {
        Progress progress = management.progress();
        progress.step("Deleting HostedCluster " + deleted.key());
        Instant deadline = policy.deadline();
        while (policy.waits()) {
            Unstructured cluster =
                    management.one(ApiReader.HYPERSHIFT, deleted.namespace(), "hostedclusters", deleted.name());
            if (!cluster.text("/metadata/uid").equals(deleted.text("/metadata/uid"))) {
                progress.step("It is gone");
                return new Outcome.Done();
            }
            cluster.when(ConditionTypes.DESTROYED, false)
                    .ifPresent(waiting -> progress.step(PlainText.of(waiting.message())));
            if (Instant.now().isAfter(deadline)) {
                return new Outcome.Unfinished(
                        "It is not gone yet. The deletion goes on, and waits for this:", management.explain(cluster));
            }
            Pause.of(POLL_INTERVAL);
        }
        return new Outcome.Submitted();
    }
}
