package io.hostplane.e2e.cost;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Figures;
import io.hostplane.testing.MeasuredProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What it has cost an idle operator to bring clusters up that were created at once.
 *
 * @param seconds from the first cluster's creation until the operator's last write
 */
record Creation(int clusters, Duration cpu, List<AuditLog.Request> writes, double seconds, long peakMebibytes) {
    static final String CPU = "CPU to create, s";
    static final String WRITES = "Writes per cluster, Events apart";
    static final String RESIDENT = "Resident at most, MiB";

    static Creation of(Arena arena, MeasuredProcess operator, List<HostedCluster> clusters) {
        AuditLog audit = arena.server().audit();
        Duration before = operator.cpu();
        Instant start = Instant.now();
        arena.create(clusters);
        arena.awaitReconciled(clusters.size(), operator);
        Duration cpu = operator.cpu().minus(before);
        List<AuditLog.Request> writes = Arena.writes(audit);
        System.out.println("To create: " + byKind(writes));
        return new Creation(
                clusters.size(),
                cpu,
                writes,
                Duration.between(start, writes.get(writes.size() - 1).received())
                                .toMillis()
                        / 1e3,
                operator.peakResidentMebibytes());
    }

    static Map<String, Long> byKind(List<AuditLog.Request> requests) {
        return requests.stream()
                .collect(groupingBy(
                        request -> request.resource() + " " + request.verb() + " " + request.code(),
                        TreeMap::new,
                        counting()));
    }

    void record(Figures figures) {
        figures.record(CPU, cpu.toMillis() / 1e3);
        figures.record(
                WRITES, writes.stream().filter(write -> !Arena.isEvent(write)).count() / (double) clusters);
        figures.record("Until all are reconciled, s", seconds);
        figures.record(RESIDENT, (double) peakMebibytes);
    }
}
