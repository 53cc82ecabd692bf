package io.hostplane.e2e.cost;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.Poll;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Figures;
import io.hostplane.testing.MeasuredProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** What an operator costs for 100 clusters, seen from outside: by the audit log and the kernel. It judges nothing. */
@Isolated
class OperatorBenchmark {
    private static final int CLUSTERS = Integer.getInteger("hostplane.benchmark.clusters", 100);
    private static final Duration REST = Duration.ofSeconds(20);

    private static final String START = "Start until working, s";
    private static final String DELETION = "Writes to delete";
    private static final String AGAINST_FLOOR = "Until all are reconciled, times the floor";

    private record Target(String label, String measure, double value) {}

    private static final List<Target> TARGETS = List.of(
            new Target("CPU", Creation.CPU, 8),
            new Target("Writes to create", Creation.WRITES, 36),
            new Target(DELETION, DELETION, 700),
            new Target("Time", AGAINST_FLOOR, 1.4),
            new Target("Memory", Creation.RESIDENT, 260),
            new Target("Start", START, 4));

    @Test
    void measure() throws Exception {
        Map<String, Figures.Run> runs = new LinkedHashMap<>();
        Contender.all().forEach(contender -> runs.put(contender.name(), figures -> run(contender, figures)));
        printChart(Figures.inTurns(runs));
    }

    private static void printChart(Map<String, Figures> byContender) {
        List<String> titles = new ArrayList<>();
        List<String> series = new ArrayList<>();
        byContender.forEach((name, figures) -> {
            String shape = series.isEmpty() ? "bar" : "line";
            titles.add("%s (%s)".formatted(name, shape));
            series.add(shape + " " + percentOfTargets(figures));
        });
        System.out.printf(
                """

                ```mermaid
                xychart-beta
                    title "%s, in percent of the target"
                    x-axis %s
                    %s
                ```
                """,
                String.join(" and ", titles),
                TARGETS.stream().map(target -> '"' + target.label + '"').toList(),
                String.join("\n    ", series));
    }

    private static List<Long> percentOfTargets(Figures figures) {
        return TARGETS.stream()
                .map(target -> Math.round(100 * figures.median(target.measure) / target.value))
                .toList();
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
            figures.record(AGAINST_FLOOR, reconciled / bare);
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
