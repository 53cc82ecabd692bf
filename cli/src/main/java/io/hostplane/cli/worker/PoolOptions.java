package io.hostplane.cli.worker;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.hostplane.local.LocalException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which pool is meant. */
final class PoolOptions {
    private static final Path OF_UP = Path.of(".hostplane", "management.kubeconfig");

    @Parameters(paramLabel = "POOL", description = "The NodePool, as NAME or NAMESPACE/NAME.")
    private String pool = "";

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAMESPACE",
            description = "The pool's namespace. Default: clusters")
    private String namespace = "clusters";

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description =
                    "Of the management cluster. Default: $KUBECONFIG, else that of an installation in .hostplane, else ~/.kube/config")
    private @Nullable Path kubeconfig;

    /** Does something with the pool, while connected to its management cluster. */
    void withPool(Consumer<Pool> work) {
        String[] parts = pool.strip().split("/", 2);
        try (KubernetesClient client =
                new KubernetesClientBuilder().withConfig(config()).build()) {
            work.accept(
                    parts.length == 2
                            ? Pool.find(client, parts[0], parts[1])
                            : Pool.find(client, namespace.strip(), parts[0]));
        }
    }

    private Config config() {
        Optional<Path> file = Optional.ofNullable(kubeconfig)
                .or(() -> Optional.of(OF_UP)
                        .filter(path -> requireNonNullElse(System.getenv("KUBECONFIG"), "")
                                        .isEmpty()
                                && Files.exists(path)));
        if (file.filter(path -> !Files.isRegularFile(path)).isPresent()) {
            throw new LocalException("--kubeconfig: %s is no file.".formatted(file.get()));
        }
        Config config =
                file.map(path -> Config.fromKubeconfig(path.toFile())).orElseGet(() -> Config.autoConfigure(null));
        if (config.getCurrentContext() == null) {
            throw new LocalException(
                    "There is no kubeconfig with a current context. Name the management cluster's with --kubeconfig.");
        }
        config.setUserAgent("hostplane-cli");
        config.setHttp2Disable(true);
        config.setRequestRetryBackoffLimit(2);
        return config;
    }
}
