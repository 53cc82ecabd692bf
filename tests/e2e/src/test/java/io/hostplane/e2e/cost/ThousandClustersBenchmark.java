package io.hostplane.e2e.cost;

import static java.util.stream.Collectors.toMap;

import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.Poll;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Figures;
import io.hostplane.testing.Jdk;
import io.hostplane.testing.MeasuredProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The workload of {@link OperatorBenchmark} at ten times the size, and how soon an edit is acted on there. It judges nothing. */
@Isolated
class ThousandClustersBenchmark {
    private static final int CLUSTERS = 1000;
    private static final int NEWCOMERS = 100;
    private static final Duration BETWEEN_EDITS = Duration.ofMillis(200);

    @Test
    void measure() throws Exception {
        for (Contender contender : Contender.all()) {
            Figures.ofRuns(contender.name(), figures -> run(contender, figures));
        }
    }

    private static void run(Contender contender, Figures figures) {
        try (Arena arena = new Arena();
                MeasuredProcess operator = contender.start(arena.server())) {
            List<HostedCluster> clusters = arena.prepare("c", CLUSTERS);
            List<HostedCluster> newcomers = arena.prepare("new", NEWCOMERS);
            operator.awaitIdle();
            Creation.of(arena, operator, clusters).record(figures);

            AuditLog audit = arena.server().audit();
            CompletableFuture<Void> creating = CompletableFuture.runAsync(() -> {
                arena.create(newcomers);
                operator.await(() -> arena.client()
                                        .resource(newcomers.get(NEWCOMERS - 1))
                                        .require()
                                        .getStatus()
                                != null
                        && hasOperator(arena, newcomers.get(NEWCOMERS - 1)));
            });
            for (int index = 0; !creating.isDone(); index++) {
                new ClusterHandle(arena.client(), Arena.NAMESPACE, "c" + index)
                        .patchSpec("{\"nodeSelector\":{\"edited\":\"true\"}}");
                Poll.pause(BETWEEN_EDITS);
            }
            creating.join();
            arena.awaitReconciled(CLUSTERS + NEWCOMERS, operator);
            List<Long> delays = delays(audit);
            figures.record("Edits", delays.size());
            figures.record("An edit is acted on: median, ms", (double) delays.get(delays.size() / 2));
            figures.record("An edit is acted on: 99th percentile, ms", (double)
                    delays.get((int) Math.ceil(delays.size() * 0.99) - 1));
            figures.record("Resident at most with 1,100, MiB", (double) operator.peakResidentMebibytes());
            if (contender.equals(Contender.ours())) {
                figures.record("Live heap with 1,100, MiB", Jdk.liveHeapMebibytes(operator.pid()));
            }
        }
    }

    private static boolean hasOperator(Arena arena, HostedCluster cluster) {
        return arena.client()
                        .apps()
                        .deployments()
                        .inNamespace(Names.controlPlaneNamespace(cluster))
                        .withName("control-plane-operator")
                        .get()
                != null;
    }

    /** From the arrival of each edit at the API server to that of the write of its HostedControlPlane, sorted. */
    private static List<Long> delays(AuditLog audit) {
        Map<String, Instant> acted = Arena.writes(audit).stream()
                .filter(write -> write.resource().equals("hostedcontrolplanes"))
                .collect(toMap(AuditLog.Request::name, AuditLog.Request::received, (first, later) -> first));
        return audit.writes("test").stream()
                .filter(write -> write.verb().equals("patch"))
                .map(edit -> Duration.between(edit.received(), acted.get(edit.name()))
                        .toMillis())
                .sorted()
                .toList();
    }
}
