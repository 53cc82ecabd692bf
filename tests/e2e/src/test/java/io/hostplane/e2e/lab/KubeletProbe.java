package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.e2e.Command;
import io.hostplane.local.Poll;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Runs {@code kubectl logs} and {@code exec} on a guest's pod until it is closed, and notes their outages. */
final class KubeletProbe implements AutoCloseable {
    private static final Duration PACE = Duration.ofSeconds(1);

    /** A single failure may be a connection that a restart of the API server has cut. */
    private static final int FAILURES_OF_AN_OUTAGE = 2;

    private final Lab lab;
    private final Path kubeconfig;
    private final String pod;
    private final AtomicInteger successes = new AtomicInteger();
    private final List<String> outages = new CopyOnWriteArrayList<>();
    private final Thread thread = new Thread(this::probe, "kubelet-probe");
    private volatile boolean closed;

    KubeletProbe(Lab lab, Path kubeconfig, String pod) {
        this.lab = lab;
        this.kubeconfig = kubeconfig;
        this.pod = pod;
        thread.setDaemon(true);
        thread.start();
    }

    /** Shows that both work now, and have worked whenever the API server was ready. */
    void assertNoOutage() {
        int before = successes.get();
        eventually(() -> assertThat(successes).as("%s", outages).hasValueGreaterThan(before));
        assertThat(outages).isEmpty();
    }

    @Override
    public void close() {
        closed = true;
        eventually(() -> assertThat(thread.isAlive()).isFalse());
    }

    private void probe() {
        for (int failures = 0; !closed; Poll.pause(PACE)) {
            Command logs = kubectl("logs", pod);
            Command result = logs.exitCode() == 0 ? kubectl("exec", pod, "--", "true") : logs;
            if (result.exitCode() == 0) {
                failures = 0;
                successes.incrementAndGet();
            } else if (kubectl("get", "--raw=/readyz").exitCode() != 0) {
                failures = 0;
            } else if (++failures == FAILURES_OF_AN_OUTAGE) {
                outages.add(result.output());
            }
        }
    }

    private Command kubectl(String... arguments) {
        return lab.kubectl(Stream.concat(Stream.of("--kubeconfig=" + kubeconfig), Stream.of(arguments))
                .toArray(String[]::new));
    }
}
