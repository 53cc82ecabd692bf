package io.hostplane.e2e;

import static java.util.stream.Collectors.toMap;

import io.hostplane.api.ConditionTypes;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.Poll;
import io.hostplane.local.process.ProcessId;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Figures;
import io.hostplane.testing.Jdk;
import io.hostplane.testing.MeasuredProcess;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** What all services together cost for real guests, and for Secrets that are none of their business. It judges nothing. */
@Isolated
class OverheadBenchmark {
    private static final int GUESTS = 15;
    private static final int SECRETS = 20_000;
    private static final Duration REST = Duration.ofMinutes(1);

    /** For about a minute, a service holds 3 MiB from its start, so only services of a like age are compared. */
    private static final Duration START_FORGOTTEN = Duration.ofSeconds(80);

    /** In MiB, by service. */
    private record Memory(Map<String, Double> heaps, Map<String, Long> resident) {
        static Memory of(LocalHostplane hostplane) {
            return new Memory(OverheadBenchmark.heaps(hostplane), OverheadBenchmark.resident(hostplane));
        }
    }

    @Test
    void measure() throws Exception {
        Figures.ofRuns("Overhead", figures -> {
            try (LocalHostplane hostplane = new LocalHostplane()) {
                hostplane.up().succeeded();
                hostplane.awaitDemoAtRest();
                restart(hostplane);
                Memory started = Memory.of(hostplane);
                Poll.pause(START_FORGOTTEN);
                Memory settled = Memory.of(hostplane);

                createSecrets(hostplane);
                compare("as they come", settled, Memory.of(hostplane), figures);
                restart(hostplane);
                compare("after a restart", started, Memory.of(hostplane), figures);

                guests(hostplane, sum(settled.heaps), figures);
            }
        });
    }

    private static void createSecrets(LocalHostplane hostplane) {
        IntStream.range(0, SECRETS)
                .parallel()
                .forEach(index -> hostplane
                        .management()
                        .resource(Secrets.of("default", "unrelated-" + index, Map.of("value", "x".repeat(1024))))
                        .create());
    }

    private static void compare(String when, Memory without, Memory with, Figures figures) {
        figures.record("Live heap added by Secrets " + when + ", at most, %", growth(without.heaps, with.heaps));
        figures.record(
                "Resident memory added by them " + when + ", at most, %", growth(without.resident, with.resident));
    }

    /** The first guest loads the classes, so the figure is of those that follow. */
    private static void guests(LocalHostplane hostplane, double withOne, Figures figures) {
        List<ClusterHandle> guests = IntStream.range(1, GUESTS)
                .mapToObj(index -> hostplane.create("g" + index, "{}").awaitSettled())
                .toList();
        guests.forEach(guest -> guest.awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True"));
        Poll.pause(REST.dividedBy(2));
        Duration before = cpu(hostplane);
        Poll.pause(REST);
        figures.record(
                "All services at rest, thousandths of a core",
                1000.0 * cpu(hostplane).minus(before).toMillis() / REST.toMillis());
        double withAll = sum(heaps(hostplane));
        figures.record(
                "Live heap that each further guest adds to all services, KiB",
                1024 * (withAll - withOne) / guests.size());
        figures.record("Live heap of all services, MiB", withAll);
    }

    private static void restart(LocalHostplane hostplane) {
        Map<String, ProcessId> old = hostplane.services();
        old.values().forEach(process -> process.end(REST));
        old.forEach(hostplane::awaitSuccessor);
        Poll.pause(REST.dividedBy(6));
    }

    private static Map<String, Double> heaps(LocalHostplane hostplane) {
        return hostplane.services().entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        service -> Jdk.liveHeapMebibytes(service.getValue().pid())));
    }

    private static Map<String, Long> resident(LocalHostplane hostplane) {
        return hostplane.services().entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        service -> MeasuredProcess.residentMebibytes(
                                service.getValue().pid())));
    }

    private static double growth(Map<String, ? extends Number> before, Map<String, ? extends Number> after) {
        System.out.println("MiB before: " + before + ", after: " + after);
        return before.keySet().stream()
                .mapToDouble(service -> 100
                        * (after.get(service).doubleValue()
                                        / before.get(service).doubleValue()
                                - 1))
                .max()
                .orElseThrow();
    }

    private static double sum(Map<String, Double> heaps) {
        return heaps.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static Duration cpu(LocalHostplane hostplane) {
        return hostplane.services().values().stream()
                .map(process -> MeasuredProcess.cpu(process.pid()))
                .reduce(Duration.ZERO, Duration::plus);
    }
}
