package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.local.process.ProcessId;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two processes of a service: the supervised one, and one that the test starts with the same command line. */
@SharedHostplane.Alone
@Lengthy
class ReplicasIT {
    private static final String SERVICE = LocalHostplane.CONTROL_PLANES;

    @Test
    void theOtherTakesOverAfterAStopAndAfterAKill(LocalHostplane hostplane, @TempDir Path temporary)
            throws IOException {
        hostplane.awaitLeading(SERVICE);
        int port = Workspace.ports().claimAny(temporary);

        Path log = temporary.resolve("replica.log");
        Process replica = hostplane.startAnother(SERVICE, log, "--server.port=" + port);
        Actuator second = new Actuator("http://127.0.0.1:" + port + "/actuator");
        try {
            eventually(() -> assertThat(second.isReady()).isTrue());
            assertThat(second.readiness()).contains("standby");
            theWorkGetsDone(hostplane);
            assertThat(log).content().doesNotContain("Applied", "Starting kube-scheduler");

            hostplane.service(SERVICE).end(Duration.ofSeconds(30));
            eventually(() -> assertThat(second.isLeading()).isTrue());
            theWorkGetsDone(hostplane);
            assertThat(log).content().contains("[clusters/demo]", "Applied", "Starting kube-scheduler");
            eventually(() -> assertThat(hostplane.actuator(SERVICE).readiness()).contains("standby"));
        } finally {
            replica.destroyForcibly();
        }

        hostplane.awaitLeading(SERVICE);
        theWorkGetsDone(hostplane);
    }

    /** Takes both a write to the API and a restart of a process that an earlier leader may have started. */
    private static void theWorkGetsDone(LocalHostplane hostplane) {
        ClusterHandle demo = hostplane.demo();
        ProcessId scheduler = hostplane.guest(demo).running("kube-scheduler").orElseThrow();

        demo.controlPlaneSecret("scheduler-server").delete();

        eventually(() -> assertThat(hostplane.processesOf(demo)).doesNotContain(scheduler));
        assertThat(LocalHostplane.processesIn(hostplane.guest(demo).directory()))
                .hasSize(4);
    }
}
