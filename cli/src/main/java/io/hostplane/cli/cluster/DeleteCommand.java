package io.hostplane.cli.cluster;

import io.hostplane.cli.options.ConfirmationOption;
import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.cli.options.Exit;
import io.hostplane.cli.options.WaitOptions;
import io.hostplane.client.cluster.DeleteClusterRequest;
import io.hostplane.client.connection.Management;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "delete", description = "Deletes a cluster.", footer = "  hostplane delete cluster demo")
public final class DeleteCommand {
    @Command(
            name = "cluster",
            description = {
                "Deletes a cluster with its node pools, data, load balancers and volumes.",
                "The command asks for confirmation first, and then shows what the deletion is waiting for."
            },
            footer = "  hostplane delete cluster demo")
    int cluster(
            @Parameters(paramLabel = "NAME", description = "Name the HostedCluster as NAME or NAMESPACE/NAME.")
                    String name,
            @Option(
                            names = "--keep-cloud-resources",
                            description = "Leave the guest cluster's load balancers and volumes in the cloud.")
                    boolean keepCloudResources,
            @Option(
                            names = "--skip-last-backup",
                            description = "Do not take a last backup before the deletion, and do not wait for one.")
                    boolean skipLastBackup,
            @Mixin ConfirmationOption confirmation,
            @Mixin WaitOptions wait,
            @Mixin ConnectionOptions connection) {
        try (Management management = connection.open()) {
            return Exit.report(new DeleteClusterRequest(management.name(name), keepCloudResources, skipLastBackup)
                    .run(management, confirmation, wait.policy()));
        }
    }
}
