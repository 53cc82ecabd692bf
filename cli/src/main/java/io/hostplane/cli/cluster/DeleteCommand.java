package io.hostplane.cli.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Metadata;
import io.hostplane.api.Names;
import io.hostplane.api.fleet.ApiReader;
import io.hostplane.api.fleet.Seen;
import io.hostplane.cli.client.Confirmation;
import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Management;
import io.hostplane.local.LocalException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code hostplane delete}. */
@Command(name = "delete", description = "Deletes a cluster.")
public final class DeleteCommand {
    @Command(
            name = "cluster",
            description =
                    "Deletes a cluster with its pools and all its data, after asking, and shows what that waits for.")
    int cluster(
            @Parameters(paramLabel = "NAME", description = "The cluster, as NAME or NAMESPACE/NAME.") String name,
            @Mixin Confirmation confirmation,
            @Mixin Wait wait,
            @Mixin Connection connection) {
        try (Management management = connection.open()) {
            Seen cluster = management.cluster(management.name(name));
            // Kubernetes cannot take a deletion back, so it is not begun.
            if (cluster.isProtected()) {
                throw new LocalException(
                        "HostedCluster %s has the annotation %s. To delete it, first run: kubectl -n %s annotate hostedcluster %s %2$s-"
                                .formatted(cluster.key(), Metadata.PROTECT, cluster.namespace(), cluster.name()));
            }
            if (!cluster.isDeleted()) {
                confirmation.require(cluster, () -> warning(management, cluster), "Nothing was deleted.");
                // The one that was confirmed, and no later one of its name.
                ObjectNode options = Management.JSON.createObjectNode();
                options.putObject("preconditions").put("uid", cluster.text("/metadata/uid"));
                management
                        .client()
                        .raw(
                                ApiReader.path(ApiReader.HYPERSHIFT, cluster.namespace(), "hostedclusters") + "/"
                                        + cluster.name(),
                                "DELETE",
                                options.toString());
            }
            int code = wait.untilGone(management, cluster);
            try {
                removePullSecret(management, cluster);
            } catch (KubernetesClientException e) {
                System.err.println("Its pull Secret stays: " + e.getMessage());
            }
            return code;
        }
    }

    private static String warning(Management management, Seen cluster) {
        return "This deletes HostedCluster %s on %s, its %d pools and all its data, for good."
                .formatted(
                        cluster.key(),
                        management.url(),
                        management.poolsOf(cluster).size());
    }

    /** If the command made it for this cluster, which is gone, and no other has come to use it. */
    private static void removePullSecret(Management management, Seen cluster) {
        String name = cluster.text("/spec/pullSecret/name");
        if (name.equals(cluster.name() + "-" + Names.PULL_SECRET)
                && management.all(ApiReader.HYPERSHIFT, cluster.namespace(), "hostedclusters").stream()
                        .noneMatch(other -> other.text("/spec/pullSecret/name").equals(name))
                && management
                        .one(ApiReader.CORE, cluster.namespace(), "secrets", name)
                        .annotation(Creation.MADE_FOR)
                        .equals(Optional.of(cluster.name()))) {
            management
                    .client()
                    .secrets()
                    .inNamespace(cluster.namespace())
                    .withName(name)
                    .delete();
        }
    }
}
