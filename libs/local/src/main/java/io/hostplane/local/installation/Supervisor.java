package io.hostplane.local.installation;

import io.hostplane.local.LocalException;
import io.hostplane.local.Poll;
import io.hostplane.local.process.ProcessSupervisor;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;

/** Restarts an installation's own processes when they die. The processes of guests are restarted by control-plane-service. */
public final class Supervisor {
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private Supervisor() {}

    /** Returns when the installation is gone, and throws when interrupted. */
    public static void run(Installation installation) {
        ProcessSupervisor supervisor = new ProcessSupervisor(installation.processes());
        while (installation.exists()) {
            try {
                supervisor.step(name -> {
                    System.out.println(Instant.now() + " Starting " + name);
                    return true;
                });
                installation.publishServices();
            } catch (LocalException | UncheckedIOException e) {
                System.out.println(Instant.now() + " " + e.getMessage());
            }
            Poll.pause(INTERVAL);
        }
    }
}
