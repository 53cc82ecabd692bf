package io.hostplane.hostedcluster.fault;

import static io.hostplane.testing.Waiting.eventually;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import io.hostplane.api.value.Flavour;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Jdk;
import io.hostplane.testing.Registry;
import io.hostplane.testing.fault.LoggedErrors;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.convert.DurationStyle;

/** Clusters come and go, each under a name of its own. It measures its whole JVM, and so needs that to itself. */
@ExtendWith(LoggedErrors.class)
class Soak {
    private static final Duration LENGTH =
            DurationStyle.detectAndParse(System.getProperty("hostplane.faults.soak", "20m"));
    private static final int CLUSTERS_AT_ONCE = 10;
    private static final int ROUNDS_TO_WARM_UP = 2;
    private static final long HEAP_SLACK = 2 << 20;

    /** Pools of connections grow to the most that were ever needed at once. */
    private static final int DESCRIPTOR_SLACK = 10;

    private static final int THREAD_SLACK = 2;

    /** An object left by each cluster would hide in the heap's slack. */
    private static final int INSTANCE_SLACK = 100;

    private static final String COUNTED = "io\\.(hostplane|javaoperatorsdk|fabric8|micrometer|opentelemetry)\\..*";

    /** The SDK keeps a cancelled timer and its resource's name until it would have been due, and we the last minute's writes. */
    private static final String EXPIRING = ".*(EventProducerTimeTask|ResourceID|LoopDetector\\$\\w+)";

    private record Use(long heap, long threads, long descriptors, Set<String> series, Map<String, Long> instances) {
        static Use now(RunningService service) {
            // The JVM's own series and that of failed passes appear with their first sample, and are few.
            Set<String> series = service.actuator()
                    .get("/prometheus")
                    .lines()
                    .filter(line -> !line.matches("(#|jvm_).*|.*error=\"ReconcileFailure\".*"))
                    .map(line -> line.replaceFirst(" \\S+$", ""))
                    .collect(toSet());
            return new Use(
                    (long) (Jdk.liveHeapMebibytes(ProcessHandle.current().pid()) * (1 << 20)),
                    Thread.getAllStackTraces().values().stream()
                            .filter(stack -> !endsUnlessNeeded(stack))
                            .count(),
                    ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                            .getOpenFileDescriptorCount(),
                    series,
                    Jdk.liveInstances(ProcessHandle.current().pid()));
        }

        /** A pool's idle thread polls for a task if it may end, and else waits for ever. The first would hide a leak in the mark. */
        private static boolean endsUnlessNeeded(StackTraceElement[] stack) {
            return IntStream.range(1, stack.length)
                    .anyMatch(depth -> stack[depth].getMethodName().equals("getTask")
                            && stack[depth - 1].getMethodName().equals("poll"));
        }

        Map<String, Long> instancesBeyond(Use earlier) {
            return instances.keySet().stream()
                    .filter(type -> type.matches(COUNTED) && !type.matches(EXPIRING))
                    .collect(toMap(
                            type -> type, type -> instances.get(type) - earlier.instances.getOrDefault(type, 0L)));
        }

        @Override
        public String toString() {
            return "%d KiB, %d threads, %d descriptors, %d series"
                    .formatted(heap >> 10, threads, descriptors, series.size());
        }
    }

    @Test
    void heapThreadsDescriptorsAndSeriesReturn() {
        try (ApiServer server = ApiServer.start();
                RunningService service = new RunningService(server)) {
            IntStream.range(0, ROUNDS_TO_WARM_UP).forEach(unused -> createAndDelete(service));
            Use before = Use.now(service);

            int clusters = 0;
            long end = System.nanoTime() + LENGTH.toNanos();
            while (System.nanoTime() - end < 0) {
                createAndDelete(service);
                clusters += CLUSTERS_AT_ONCE;
            }

            int total = clusters;
            eventually(() -> {
                Use after = Use.now(service);
                Map.Entry<String, Long> mostAdded =
                        Collections.max(after.instancesBeyond(before).entrySet(), Map.Entry.comparingByValue());
                System.out.printf(
                        "FIGURE %d clusters in %s: from %s to %s; most added: %s%n",
                        total, LENGTH, before, after, mostAdded);
                assertThat(mostAdded.getValue()).as(mostAdded.getKey()).isLessThanOrEqualTo(INSTANCE_SLACK);
                assertThat(after.series()).containsExactlyInAnyOrderElementsOf(before.series());
                assertThat(after.heap()).as("heap").isLessThanOrEqualTo(before.heap() + HEAP_SLACK);
                assertThat(after.threads()).as("threads").isLessThanOrEqualTo(before.threads() + THREAD_SLACK);
                assertThat(after.descriptors())
                        .as("descriptors")
                        .isLessThanOrEqualTo(before.descriptors() + DESCRIPTOR_SLACK);
            });
        }
    }

    private static void createAndDelete(RunningService service) {
        List<Specimen> clusters = IntStream.range(0, CLUSTERS_AT_ONCE)
                .mapToObj(i ->
                        Specimen.of(service, i < 2 && Registry.isInstalled() ? Flavour.OPENSHIFT : Flavour.KUBERNETES))
                .toList();
        for (Step step : List.of(Step.CREATE, Step.COME_UP, Step.CHANGE, Step.DELETE)) {
            clusters.forEach(step::take);
            clusters.forEach(it -> eventually(() -> step.assertDone(it)));
        }
        clusters.forEach(it ->
                it.client().namespaces().withName(it.cluster().namespace()).delete());
    }
}
