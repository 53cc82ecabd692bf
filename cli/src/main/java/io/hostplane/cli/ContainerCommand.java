package io.hostplane.cli;

import io.hostplane.cli.options.StepPrinter;
import io.hostplane.local.Poll;
import io.hostplane.local.installation.ContainerClient;
import io.hostplane.local.installation.ContainerManagement;
import io.hostplane.local.installation.Distribution;
import io.hostplane.local.programs.UserCache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The main processes of docker-compose.yml. Each creates a file for its health check, and runs until stopped. */
@Command(name = "container", hidden = true)
final class ContainerCommand {
    @Command
    void management(
            @Mixin DirectoryOption directory,
            @Option(names = "--ready-file", required = true) Path readyFile,
            @Option(names = "--port", required = true) int port) {
        new ContainerManagement(directory.installation(), UserCache.of(System.getenv()), new StepPrinter())
                .run(port, () -> create(readyFile));
    }

    @Command
    void client(
            @Mixin DirectoryOption directory,
            @Option(names = "--ready-file", required = true) Path readyFile,
            @Option(names = "--kubeconfigs", required = true) Path kubeconfigs,
            @Option(names = "--demo", required = true, arity = "1") boolean demo) {
        new ContainerClient(
                        directory.installation(), new ClientClusterReader(), Distribution.locate(), new StepPrinter())
                .handOver(kubeconfigs, demo);
        System.out.println("Hostplane is up. Next, in the checkout:");
        if (demo) {
            System.out.println("  kubectl --kubeconfig packaging/compose/kubeconfigs/demo.kubeconfig get namespaces");
        }
        System.out.println(
                "  kubectl --kubeconfig packaging/compose/kubeconfigs/management.kubeconfig get hostedclusters -A");
        create(readyFile);
        while (true) {
            Poll.pause(Duration.ofDays(1));
        }
    }

    private static void create(Path file) {
        try {
            Files.writeString(file, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
