package io.hostplane.cli.cluster;

import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.cli.options.TimeConverter;
import io.hostplane.client.cluster.KubeconfigRequest;
import io.hostplane.client.connection.Management;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hostplane kubeconfig}. */
@Command(
        name = "kubeconfig",
        description = "Prints a kubeconfig for a cluster's administrator, or for another user, that works for 8 hours.")
public final class KubeconfigCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "The cluster, as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Option(
            names = "--user",
            paramLabel = "USER",
            description = "Whom it is for. Default: an administrator, by a role binding of the cluster")
    private @Nullable String user;

    @Option(names = "--group", paramLabel = "GROUP", description = "One of that user's groups. It may be repeated.")
    private List<String> groups = List.of();

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "How long it works, from 10m. Default: 8h")
    private @Nullable Duration life;

    @Option(
            names = "--long-lived",
            description =
                    "Print the published admin kubeconfig, which works for up to a year. The cluster need not answer.")
    private boolean longLived;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Override
    public void run() {
        KubeconfigRequest request = new KubeconfigRequest(user, groups, life, longLived);
        try (Management management = connection.open()) {
            KubeconfigRequest.Result result = request.run(management, management.name(name));
            System.out.print(result.kubeconfig());
            result.expires().ifPresent(time -> System.err.println("This works until " + time + "."));
        }
    }
}
