package io.hostplane.cli;

import io.hostplane.local.files.LockFile;
import io.hostplane.local.installation.Installation;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.programs.UserCache;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "down",
        description = {
            "Stops a local installation and keeps its data.",
            "The command stops Hostplane's services, the guest clusters and the management cluster that 'hostplane up' started."
        },
        footer = "  hostplane down")
final class DownCommand implements Runnable {
    @Mixin
    private DirectoryOption directory = new DirectoryOption();

    @Option(
            names = "--purge",
            description = "Also remove the installation's directory, with all the data and backups in it.")
    private boolean purge;

    @Override
    public void run() {
        Installation installation = directory.installation();
        if (!installation.exists()) {
            System.out.println("There is no installation in " + installation.directory() + ".");
            return;
        }
        try (LockFile ignored = installation.lock()) {
            if (purge) {
                installation.purge(PortRegistry.in(UserCache.of(System.getenv()).directory()));
            } else {
                installation.stop();
            }
        }
        System.out.println(
                (purge ? "Stopped and removed " : "Stopped. The data stays in ") + installation.directory() + ".");
    }
}
