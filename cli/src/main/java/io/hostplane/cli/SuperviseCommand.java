package io.hostplane.cli;

import io.hostplane.local.installation.Supervisor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The process that {@code up} leaves behind. It restarts the management cluster and the services when they die. */
@Command(name = "supervise", hidden = true)
final class SuperviseCommand implements Runnable {
    @Mixin
    private DirectoryOption directory = new DirectoryOption();

    @Override
    public void run() {
        Supervisor.run(directory.installation());
    }
}
