package io.hostplane.e2e;

import static io.hostplane.testing.Figures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.hostplane.local.Poll;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.Prober;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessId;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Figures;
import io.hostplane.testing.MeasuredProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Prints the figures of docs/development/performance.md. It judges nothing. */
@Isolated
class StartupBenchmark {

    private static final Duration IDLE = Duration.ofSeconds(60);
    private static final Duration LIMIT = Duration.ofMinutes(2);

    @Test
    void measure() throws Exception {
        Figures.ofRuns("Control planes as processes", figures -> {
            try (LocalHostplane hostplane = new LocalHostplane()) {
                figures.record(
                        "`up` in a new directory, s",
                        seconds(() -> hostplane.up().succeeded()));
                figures.record("Apply until Available, later cluster, s", untilAvailable(hostplane, "later"));
                Poll.pause(IDLE);
                for (String service : LocalHostplane.SERVICES) {
                    figures.record("`" + service + "` idle, MiB resident", residentMiB(hostplane.service(service)));
                }
                ProcessGroup guest = hostplane.guest(hostplane.demo());
                hostplane.down().succeeded();
                figures.record("By hand, each program when the last is ready, s", byHand(guest, true));
                figures.record("By hand, all four at once, s", byHand(guest, false));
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
                figures.record(
                        "Apply until Available, first cluster of fresh services, s",
                        untilAvailable(hostplane, "first"));
            }
        });
    }

    private static double untilAvailable(LocalHostplane hostplane, String name) {
        return Figures.untilAvailable(hostplane.management(), Examples.cluster("clusters", name, "{}"));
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

    private static double residentMiB(ProcessId process) {
        return (double) MeasuredProcess.residentMebibytes(process.pid());
    }
}
