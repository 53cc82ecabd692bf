package io.hostplane.cli.client;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.Config;
import io.hostplane.local.LocalException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** kubectl's options for reaching a cluster. */
public final class Connection {
    private static final Path OF_UP = Path.of(".hostplane", "management.kubeconfig");

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description =
                    "Of the management cluster. Default: $KUBECONFIG, else that of an installation in .hostplane, else ~/.kube/config")
    private @Nullable Path kubeconfig;

    @Option(names = "--context", paramLabel = "NAME", description = "The kubeconfig's context.")
    private @Nullable String context;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAMESPACE",
            description = "Default: the context's, else clusters")
    private @Nullable String namespace;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "A bearer token, in place of the kubeconfig's credentials.")
    private @Nullable String token;

    @Option(
            names = "--hostplane-namespace",
            paramLabel = "NAMESPACE",
            description = "Where the services are installed. Default: hostplane")
    private String home = "hostplane";

    public Management open() {
        Config config = config();
        if (token != null) {
            config.setOauthTokenProvider(null);
            config.setOauthToken(token.strip());
            // A server would go by the certificate.
            config.setClientCertData(null);
            config.setClientCertFile(null);
        }
        config.setUserAgent("hostplane-cli");
        config.setHttp2Disable(true);
        config.setRequestRetryBackoffLimit(2);
        config.setRequestTimeout(60_000);
        String chosen = Optional.ofNullable(namespace)
                .or(() -> Optional.ofNullable(
                        config.getCurrentContext().getContext().getNamespace()))
                .filter(name -> !name.isBlank())
                .orElse("clusters");
        return new Management(config, Management.valid(chosen), Management.valid(home));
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
        Config config;
        try {
            // fabric8 takes a file together with a context in no other way.
            file.ifPresent(path -> System.setProperty(Config.KUBERNETES_KUBECONFIG_FILE, path.toString()));
            config = Config.autoConfigure(context);
        } catch (RuntimeException e) {
            // The parser's message could quote a key.
            throw new LocalException("The kubeconfig cannot be read. 'kubectl config view' says why.", e);
        }
        if (config.getCurrentContext() == null) {
            throw new LocalException(
                    "There is no kubeconfig with a current context. Name the management cluster's with --kubeconfig.");
        }
        // fabric8 would go on with the current one, which may be another cluster's.
        if (context != null && !context.equals(config.getCurrentContext().getName())) {
            throw new LocalException(
                    "The kubeconfig has no context '%s'. 'kubectl config get-contexts' lists them.".formatted(context));
        }
        return config;
    }
}
