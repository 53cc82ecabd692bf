package io.hostplane.local.installation;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.process.HealthCheck;
import io.hostplane.local.process.Prober;
import io.hostplane.local.process.StartupDeadline;
import io.hostplane.local.programs.Program;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds clusters whose Available condition dates from before a stop. {@code kubectl wait} would return too early for them. */
final class StaleStatuses {
    /** This is long enough for the Lease of a killed service to expire. */
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private final KubernetesClient management;
    private final Installation installation;
    private final ClusterReader clusters;
    private final Set<String> unreadable = new TreeSet<>();

    StaleStatuses(KubernetesClient management, Installation installation, ClusterReader clusters) {
        this.management = management;
        this.installation = installation;
        this.clusters = clusters;
    }

    /** Waits until each such guest answers or its status says that it does not. Names those left at the limit, and those that cannot be read. */
    void awaitNone(Consumer<String> progress, StartupDeadline deadline) {
        if (!deadline.until(
                "the clusters' statuses", LIMIT, () -> stale().findAny().isEmpty())) {
            progress.accept("Available according to its status, but not answering: "
                    + stale().map(Metadata::describe).collect(joining(", ")));
        }
        unreadable.forEach(progress);
    }

    private Stream<HostedCluster> stale() {
        return clusters.list(management, unreadable::add).stream()
                .filter(cluster -> Condition.find(cluster.status().conditions(), ConditionTypes.AVAILABLE)
                        .filter(Condition::holds)
                        .isPresent())
                .filter(cluster -> apiServerCheck(cluster)
                        .anyMatch(check -> new Prober(check).failure().isPresent()));
    }

    /** Returns no check for a cluster that does not run in this installation. */
    private Stream<HealthCheck> apiServerCheck(HostedCluster cluster) {
        return installation.guest(cluster).state().declared().stream()
                .filter(spec -> spec.name().equals(Program.API_SERVER.fileName()))
                .flatMap(spec -> Stream.ofNullable(spec.health()));
    }
}
