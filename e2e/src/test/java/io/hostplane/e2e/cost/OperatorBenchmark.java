package io.hostplane.e2e.cost;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.Poll;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Figures;
import io.hostplane.testing.MeasuredProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** What an operator costs for 100 clusters, seen from outside: by the audit log and the kernel. It judges nothing. */
@Isolated
class OperatorBenchmark {
    private static final int CLUSTERS = Integer.getInteger("hostplane.benchmark.clusters", 100);
    private static final Duration REST = Duration.ofSeconds(20);

    private static final String START = "Start until working, s";
    private static final String DELETION = "Writes to delete";

    /** What HyperShift's operator has cost for 100 clusters, and what ours aims at. */
    private record Bar(String label, String measure, double hyperShift, double target) {}

    private static final List<Bar> BARS = List.of(
            new Bar("CPU", Creation.CPU, 16.7, 8),
            new Bar("Writes to create", Creation.WRITES, 44.6, 36),
            new Bar(DELETION, DELETION, 1146, 700),
            new Bar("Memory", Creation.RESIDENT, 167, 260),
            new Bar("Start", START, 0.9, 4));

    @Test
    void measure() throws Exception {
        for (Contender contender : Contender.all()) {
            printChart(contender, Figures.ofRuns(contender.name(), figures -> run(contender, figures)));
        }
    }

    private static void printChart(Contender contender, Figures figures) {
        System.out.printf(
                """

            ```mermaid
            xychart-beta
                title "%s (bars) and HyperShift (line), in percent of the target"
                x-axis %s
                bar %s
                line %s
            ```
            """,
                contender.name(),
                BARS.stream().map(bar -> '"' + bar.label + '"').toList(),
                BARS.stream()
                        .map(bar -> Math.round(100 * figures.median(bar.measure) / bar.target))
                        .toList(),
                BARS.stream()
                        .map(bar -> Math.round(100 * bar.hyperShift / bar.target))
                        .toList());
    }

    private static void run(Contender contender, Figures figures) {
        double reconciled;
        Floor floor;
        try (Arena arena = new Arena()) {
            figures.record(START, start(contender, arena));
            List<HostedCluster> clusters = arena.prepare("c", CLUSTERS);
            try (MeasuredProcess operator = contender.start(arena.server())) {
                operator.awaitIdle();
                Creation creation = Creation.of(arena, operator, clusters);
                creation.record(figures);
                reconciled = creation.seconds();
                AuditLog atRest = arena.server().audit();
                floor = new Floor(arena.client(), creation.writes());
                Poll.pause(REST);
                figures.record("Writes at rest", Arena.writes(atRest).size());
            }
            AuditLog restart = arena.server().audit();
            try (MeasuredProcess operator = contender.start(arena.server())) {
                operator.awaitIdle();
                figures.record("Writes after a restart", Arena.writes(restart).size());
                AuditLog deletion = arena.server().audit();
                arena.deleteAll();
                figures.record(DELETION, Arena.writes(deletion).size());
                System.out.println("To delete: " + Creation.byKind(Arena.writes(deletion)));
            }
        }
        try (Arena arena = new Arena()) {
            double bare = floor.writeTo(arena.client());
            figures.record("The floor's objects", floor.size());
            figures.record("The floor, s", bare);
            figures.record("Until all are reconciled, times the floor", reconciled / bare);
        }
    }

    /** From the start of its process until it first changes a cluster that was waiting for it. */
    private static double start(Contender contender, Arena arena) {
        List<HostedCluster> waiting = arena.prepare("first", 1);
        arena.create(waiting);
        AuditLog audit = arena.server().audit();
        Instant started = Instant.now();
        try (MeasuredProcess operator = contender.start(arena.server())) {
            arena.awaitReconciled(1, operator);
            Instant working = Arena.writes(audit).stream()
                    .filter(write -> write.resource().startsWith("hostedclusters"))
                    .findFirst()
                    .orElseThrow()
                    .received();
            arena.deleteAll();
            return Duration.between(started, working).toMillis() / 1e3;
        }
    }
}
