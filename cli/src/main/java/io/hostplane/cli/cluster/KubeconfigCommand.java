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

@Command(
        name = "kubeconfig",
        description = {
            "Prints a kubeconfig for a cluster.",
            "By default the kubeconfig belongs to an administrator, and works for 8 hours. Pass --user to get one for another user."
        },
        footer = {
            "  hostplane kubeconfig demo > demo.kubeconfig",
            "  hostplane kubeconfig demo --user alice --group developers --ttl 1h"
        })
public final class KubeconfigCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "Name the HostedCluster as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Option(
            names = "--user",
            paramLabel = "USER",
            description =
                    "Issue the kubeconfig for this user. Default: an administrator, whose rights come from a role binding in the guest cluster")
    private @Nullable String user;

    @Option(
            names = "--group",
            paramLabel = "GROUP",
            description = "Put the user of --user into this group. Repeat the option for more groups.")
    private List<String> groups = List.of();

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "The kubeconfig works for this long. The minimum is 10m. Default: 8h")
    private @Nullable Duration life;

    @Option(
            names = "--long-lived",
            description =
                    "Print the published admin kubeconfig, which works for up to a year. You can get it even while the cluster does not answer.")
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
