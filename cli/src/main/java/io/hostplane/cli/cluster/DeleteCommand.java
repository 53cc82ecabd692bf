package io.hostplane.cli.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.contract.Names;
import io.hostplane.cli.client.Confirmation;
import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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
            @Mixin Confirmation confirmation,
            @Mixin Wait wait,
            @Mixin Connection connection) {
        try (Management management = connection.open()) {
            Unstructured cluster = management.cluster(management.name(name));
            // Kubernetes cannot take a deletion back, so it is not begun.
            if (cluster.isProtected()) {
                throw new LocalException(
                        "HostedCluster %s has the annotation %s. To delete it, first run: kubectl -n %s annotate hostedcluster %s %2$s-"
                                .formatted(cluster.key(), Metadata.PROTECT, cluster.namespace(), cluster.name()));
            }
            Map<String, String> annotations = new TreeMap<>();
            if (keepCloudResources) {
                annotations.put(GuestOptions.CLEAN_UP, "false");
            }
            if (skipLastBackup) {
                annotations.put(Operation.SKIP_LAST_BACKUP, "true");
            }
            // To give up the last backup of a deletion that waits for it is a decision of its own.
            if (!cluster.isDeleted() || skipLastBackup) {
                confirmation.require(
                        cluster,
                        () -> new DeletionWarning(cluster, annotations)
                                .text(
                                        management.url(),
                                        management.poolsOf(cluster).size()),
                        "Nothing was deleted.");
            }
            if (!annotations.isEmpty()) {
                management.change(
                        cluster, patch -> annotations.forEach(patch.withObject("/metadata/annotations")::put));
            }
            if (!cluster.isDeleted()) {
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
                ComponentsConfigMap components =
                        new ComponentsConfigMap(new Management.Name(cluster.namespace(), cluster.name()));
                if (components.isNamedBy(cluster)) {
                    components.removeIfUnused(management);
                }
            } catch (KubernetesClientException e) {
                System.err.println("What was created with it stays: " + e.getMessage());
            }
            return code;
        }
    }

    /** If the command made it for this cluster, which is gone, and no other has come to use it. */
    private static void removePullSecret(Management management, Unstructured cluster) {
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
