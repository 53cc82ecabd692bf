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

/** {@code hostplane delete}. */
@Command(name = "delete", description = "Deletes a cluster.")
public final class DeleteCommand {
    @Command(
            name = "cluster",
            description =
                    "Deletes a cluster with its pools, data, load balancers and volumes, after asking, and shows what that waits for.")
    int cluster(
            @Parameters(paramLabel = "NAME", description = "The cluster, as NAME or NAMESPACE/NAME.") String name,
            @Option(
                            names = "--keep-cloud-resources",
                            description = "Leave the guest's load balancers and volumes in the cloud.")
                    boolean keepCloudResources,
            @Option(names = "--skip-last-backup", description = "Take no last backup, and wait for none.")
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
