package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.Poll;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.Prober;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessId;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.testing.Examples;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Prints the figures of docs/performance.md. It judges nothing. */
class StartupBenchmark {
    private static final int RUNS = 3;
    private static final Duration IDLE = Duration.ofSeconds(60);
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private final Map<String, List<Double>> figures = new LinkedHashMap<>();

    @Test
    void measure() throws IOException {
        for (int run = 0; run < RUNS; run++) {
            try (LocalHostplane hostplane = new LocalHostplane()) {
                record(
                        "`up` in a new directory, s",
                        seconds(() -> hostplane.up().succeeded()));
                record("Apply until Available, later cluster, s", untilAvailable(hostplane, "later"));
                Poll.pause(IDLE);
                for (String service : LocalHostplane.SERVICES) {
                    record("`" + service + "` idle, MiB resident", residentMiB(hostplane.service(service)));
                }
                ProcessGroup guest = hostplane.guest(hostplane.demo());
                hostplane.down().succeeded();
                record("By hand, each program when the last is ready, s", byHand(guest, true));
                record("By hand, all four at once, s", byHand(guest, false));
            }
            try (LocalHostplane hostplane = new LocalHostplane()) {
                hostplane.up("--no-demo").succeeded();
                hostplane
                        .management()
                        .resource(new NamespaceBuilder()
                                .withNewMetadata()
                                .withName("clusters")
                                .endMetadata()
                                .build())
                        .create();
                hostplane.management().resource(Examples.pullSecret("clusters")).create();
                record("Apply until Available, first cluster of fresh services, s", untilAvailable(hostplane, "first"));
            }
        }
        System.out.println("\n| Measure | Median | Range |\n|---|---|---|");
        figures.forEach((name, values) -> System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | %.1f to %.1f |%n",
                name,
                values.get(RUNS / 2),
                values.get(0),
                values.get(RUNS - 1)));
    }

    private static double untilAvailable(LocalHostplane hostplane, String name) {
        HostedCluster cluster = Examples.cluster("clusters", name, "{}");
        var resource = hostplane.management().resource(cluster);
        // Warms this JVM's client, so that its start-up is not measured.
        hostplane.management().resource(cluster).dryRun().create();
        return seconds(() -> {
            resource.create();
            resource.waitUntilCondition(
                    seen -> Condition.find(seen.status().conditions(), ConditionTypes.AVAILABLE)
                            .filter(Condition::holds)
                            .isPresent(),
                    LIMIT.toSeconds(),
                    TimeUnit.SECONDS);
        });
    }

    /** Until /readyz, with a stopped guest's own command lines and certificates on an empty etcd. */
    private static double byHand(ProcessGroup guest, boolean inOrder) {
        PrivateFiles.delete(guest.directory().resolve("data"));
        List<ProcessSpec> specs = guest.state().declared();
        List<Process> started = new ArrayList<>();
        try {
            return seconds(() -> {
                // In order, the other two come after the API server is ready, and so after the measured time.
                for (ProcessSpec spec : inOrder ? specs.subList(0, 2) : specs) {
                    started.add(start(spec));
                    if (inOrder) {
                        awaitReady(spec);
                    }
                }
                awaitReady(specs.get(1));
            });
        } finally {
            started.forEach(process -> process.destroyForcibly().onExit().join());
        }
    }

    private static Process start(ProcessSpec spec) {
        try {
            return new ProcessBuilder(spec.command())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void awaitReady(ProcessSpec spec) {
        Prober prober = new Prober(spec.health());
        assertThat(Poll.until(LIMIT, () -> prober.failure().isEmpty())).isTrue();
    }

    private static double residentMiB(ProcessId process) throws IOException {
        String line = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(it -> it.startsWith("VmRSS:"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    private void record(String name, double value) {
        List<Double> values = figures.computeIfAbsent(name, unused -> new ArrayList<>());
        values.add(value);
        Collections.sort(values);
    }
}
