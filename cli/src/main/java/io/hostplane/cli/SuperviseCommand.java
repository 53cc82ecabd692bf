package io.hostplane.cli;

import io.hostplane.cli.installation.Installation;
import io.hostplane.local.LocalException;
import io.hostplane.local.Poll;
import io.hostplane.local.process.Supervision;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The process that {@code up} leaves behind. It restarts the management cluster and the services when they die. */
@Command(name = "supervise", hidden = true)
final class SuperviseCommand implements Runnable {
    private static final Duration INTERVAL = Duration.ofMillis(500);

    @Mixin
    private DirectoryOption directory = new DirectoryOption();

    @Override
    public void run() {
        Installation installation = directory.installation();
        Supervision supervision = new Supervision(installation.processes());
        while (installation.exists()) {
            try {
                supervision.step(name -> {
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
