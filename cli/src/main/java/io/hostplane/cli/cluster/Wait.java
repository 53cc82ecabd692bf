package io.hostplane.cli.cluster;

import io.hostplane.api.ConditionTypes;
import io.hostplane.cli.Progress;
import io.hostplane.cli.client.Exit;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.Terminal;
import io.hostplane.cli.client.WaitOptions;
import io.hostplane.cli.status.ExplainCommand;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ClusterPhase;
import io.hostplane.client.fleet.ClusterSummary;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.Poll;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Mixin;

/** Follows a cluster until it is available, or gone. */
final class Wait {
    private static final Duration PACE = Duration.ofMillis(200);

    /** A cache that lags can block a new cluster for a moment. */
    private static final Duration BLOCKED_FOR_GOOD = Duration.ofSeconds(5);

    private static final List<Map.Entry<String, String>> MILESTONES = List.of(
            Map.entry(ConditionTypes.RECONCILIATION_SUCCEEDED, "The control plane has its namespace"),
            Map.entry(ConditionTypes.CERTIFICATES_VALID, "Its keys and certificates are made"),
            Map.entry(ConditionTypes.ETCD_AVAILABLE, "etcd is healthy"),
            Map.entry(ConditionTypes.API_SERVER_AVAILABLE, "kube-apiserver answers"));

    @Mixin
    private WaitOptions options = new WaitOptions();

    int untilAvailable(Management management, Management.Name name) {
        Progress progress = new Progress();
        progress.accept("Created HostedCluster " + name);
        Instant deadline = options.deadline();
        Instant lastFine = Instant.now();
        Set<String> said = new HashSet<>();
        while (options.waits()) {
            Unstructured cluster = management.cluster(name);
            MILESTONES.stream()
                    .filter(milestone -> cluster.holds(milestone.getKey()))
                    .map(Map.Entry::getValue)
                    .filter(said::add)
                    .forEach(progress);
            ClusterSummary summary =
                    ClusterSummary.ofAll(List.of(cluster), List.of()).get(0);
            if (summary.phase().answers()) {
                progress.accept("Available at " + summary.endpoint());
                System.out.printf("%nNext:%n  hostplane kubeconfig %s > %s.kubeconfig%n", name, name.name());
                break;
            }
            // A pod that cannot start yet may later, and a spec that is wrong stays so.
            boolean refused = cluster.isStuck()
                    || cluster.when(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, false)
                            .isPresent();
            lastFine = refused ? lastFine : Instant.now();
            if (summary.phase() == ClusterPhase.BLOCKED && said.add(summary.problem())) {
                progress.accept(Terminal.plain(summary.problem()));
            }
            if (Instant.now().isAfter(deadline) || Instant.now().isAfter(lastFine.plus(BLOCKED_FOR_GOOD))) {
                return ExplainCommand.giveUp(
                        management, cluster, "It is not available. It stays, and goes on once this is mended:");
            }
            Poll.pause(PACE);
        }
        return Exit.FINE;
    }

    int untilGone(Management management, Unstructured deleted) {
        Progress progress = new Progress();
        progress.accept("Deleting HostedCluster " + deleted.key());
        Instant deadline = options.deadline();
        while (options.waits()) {
            Unstructured cluster =
                    management.one(ApiReader.HYPERSHIFT, deleted.namespace(), "hostedclusters", deleted.name());
            if (!cluster.text("/metadata/uid").equals(deleted.text("/metadata/uid"))) {
                progress.accept("It is gone");
                break;
            }
            cluster.when(ConditionTypes.DESTROYED, false)
                    .ifPresent(waiting -> progress.accept(Terminal.plain(waiting.message())));
            if (Instant.now().isAfter(deadline)) {
                return ExplainCommand.giveUp(
                        management, cluster, "It is not gone yet. The deletion goes on, and waits for this:");
            }
            Poll.pause(PACE);
        }
        return Exit.FINE;
    }
}
