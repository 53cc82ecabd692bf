package io.hostplane.cli.options;

import io.hostplane.client.connection.ConnectionRequest;
import io.hostplane.client.connection.Management;
import io.hostplane.client.kubeconfig.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** kubectl's options for reaching a cluster. */
public final class ConnectionOptions {
    private static final Path OF_UP = Path.of(".hostplane", "management.kubeconfig");

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description =
                    "Connect to the management cluster with this kubeconfig. Default: $KUBECONFIG, else the kubeconfig of a local installation in .hostplane, else ~/.kube/config")
    private @Nullable Path kubeconfig;

    @Option(names = "--context", paramLabel = "NAME", description = "Use this context of the kubeconfig.")
    private @Nullable String context;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAMESPACE",
            description =
                    "Work in this namespace of the management cluster. Default: the context's namespace, else 'clusters'")
    private @Nullable String namespace;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "Authenticate with this bearer token instead of the kubeconfig's credentials.")
    private @Nullable String token;

    @Option(
            names = "--hostplane-namespace",
            paramLabel = "NAMESPACE",
            description = "Hostplane's services are installed in this namespace. Default: hostplane")
    private String home = "hostplane";

    public Management open() {
        Environment environment = Environment.ofThisProcess();
        Optional<Path> file = Optional.ofNullable(kubeconfig)
                .or(() -> Optional.of(OF_UP)
                        .filter(path -> environment.variable("KUBECONFIG").isEmpty() && Files.exists(path)));
        return new ConnectionRequest(
                        file,
                        Optional.ofNullable(context),
                        Optional.ofNullable(token),
                        Optional.ofNullable(namespace),
                        home)
                .open(environment, new ConsoleProgress());
    }
}
