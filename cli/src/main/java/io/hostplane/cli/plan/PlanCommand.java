package io.hostplane.cli.plan;

import io.hostplane.api.plan.PlanResult;
import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.cli.options.Exit;
import io.hostplane.cli.options.Output;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.plan.ManifestFile;
import io.hostplane.client.plan.ManifestPlan;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "plan",
        description = {
            "Shows what applying HostedClusters and NodePools would do.",
            "The command lists the objects that would change, the components that would restart and the machines that would be replaced. It writes nothing. It exits with 3 if anything would change, and with 1 if the change would be refused."
        },
        footer = "  hostplane plan -f cluster.yaml")
public final class PlanCommand implements Callable<Integer> {
    @Option(
            names = {"-f", "--filename"},
            paramLabel = "FILE",
            required = true,
            description =
                    "Read the manifests from this YAML or JSON file, or from the standard input if FILE is '-'. The plan assumes that the Secrets and ConfigMaps in the file are applied too.")
    private List<String> files = List.of();

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        List<ManifestFile> manifests =
                files.stream().flatMap(file -> read(file).stream()).toList();
        if (manifests.stream()
                .noneMatch(manifest -> Set.of("HostedCluster", "NodePool").contains(manifest.kind()))) {
            throw new ClientException(
                    "There is no HostedCluster and no NodePool in %s.".formatted(String.join(", ", files)));
        }
        try (Management management = connection.open()) {
            PlanResult result = new ManifestPlan(manifests).run(management);
            output.print(result, () -> System.out.print(PlanText.of(result)));
            return !result.problems().isEmpty()
                    ? Exit.FAILED
                    : result.changes().isEmpty() && result.restarts().isEmpty() ? Exit.OK : Exit.FOUND;
        }
    }

    /** Reads a file's manifests. The name {@code -} stands for the standard input. */
    private static List<ManifestFile> read(String name) {
        String shown = name.equals("-") ? "the standard input" : name;
        try (InputStream input = name.equals("-") ? System.in : Files.newInputStream(Path.of(name))) {
            return ManifestFile.read(input, shown);
        } catch (IOException e) {
            throw new ClientException("Cannot read %s. Name a file, or - for the standard input.".formatted(shown), e);
        }
    }
}
