package io.hostplane.cli.cluster;

import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.cli.options.Exit;
import io.hostplane.cli.options.WaitOptions;
import io.hostplane.client.ClientException;
import io.hostplane.client.Outcome;
import io.hostplane.client.Yaml;
import io.hostplane.client.cluster.CreateClusterRequest;
import io.hostplane.client.connection.Management;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.programs.UserCache;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cluster",
        description = {
            "Creates a cluster, and waits until it is available.",
            "The command chooses defaults that fit the management cluster. The new cluster has the platform None, which means that you boot its workers yourself."
        },
        footer = {
            "  hostplane create cluster dev",
            "  hostplane create cluster prod --highly-available --render > prod.yaml"
        })
final class CreateClusterCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "Name the HostedCluster as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Option(
            names = "--release",
            paramLabel = "RELEASE",
            description =
                    "Run this Kubernetes version or release image. Default: a version that the Kubernetes project supports, or in a local installation the version that 'hostplane up' installs")
    private @Nullable String release;

    @Mixin
    private PublishingOptions publishing = new PublishingOptions();

    @Mixin
    private NetworkOptions network = new NetworkOptions();

    @Mixin
    private StorageOptions storage = new StorageOptions();

    @Option(
            names = "--pull-secret",
            paramLabel = "FILE",
            description =
                    "Read registry credentials from this file, which has the format of Docker's config.json. Default: no credentials")
    private @Nullable Path pullSecret;

    @Option(names = "--highly-available", description = "Run several replicas of each control-plane component.")
    private boolean highlyAvailable;

    @Option(
            names = "--no-konnectivity",
            description = "Turn off the konnectivity tunnel. The API server then connects to the workers directly.")
    private boolean direct;

    @Option(names = "--render", description = "Print the manifests instead of creating the objects.")
    private boolean render;

    @Mixin
    private WaitOptions wait = new WaitOptions();

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Override
    public Integer call() {
        try (Management management = connection.open()) {
            Management.Name id = management.name(name);
            CreateClusterRequest request = new CreateClusterRequest(
                    id,
                    release,
                    UserCache.DEFAULT_VERSION,
                    publishing.settings(),
                    network.settings(),
                    storage.settings(),
                    pullSecret == null ? null : readPullSecret(pullSecret),
                    highlyAvailable,
                    direct);
            if (render) {
                // Notes are printed as comments, so that the output stays YAML when both streams go to one file.
                request.render(management, note -> System.err.println("# " + note))
                        .forEach(manifest -> System.out.print(Yaml.of(manifest)));
                return Exit.OK;
            }
            Outcome outcome = request.run(management, wait.policy());
            if (outcome instanceof Outcome.Done) {
                System.out.printf("%nNext:%n  hostplane kubeconfig %s > %s.kubeconfig%n", id, id.name());
            }
            return Exit.report(outcome);
        }
    }

    private static String readPullSecret(Path file) {
        return PrivateFiles.read(file)
                .orElseThrow(() -> new ClientException("--pull-secret: %s is no file.".formatted(file)))
                .replaceFirst("^\uFEFF", "");
    }
}
