package io.hostplane.client.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.contract.Names;
import io.hostplane.client.ClientException;
import io.hostplane.client.Confirmation;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Deletes a cluster, and then the pull secret and the ConfigMap that {@link CreateClusterRequest} created for it. */
public record DeleteClusterRequest(Management.Name name, boolean keepCloudResources, boolean skipLastBackup) {
    public Outcome run(Management management, Confirmation confirmation, WaitPolicy wait) {
        Unstructured cluster = management.cluster(name);
        // Kubernetes cannot undo a deletion, so the deletion of a protected cluster is not even requested.
        if (cluster.isProtected()) {
            throw new ClientException(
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
        // A deletion that is under way needs no second confirmation, unless the user now gives up its last backup.
        if (!cluster.isDeleted() || skipLastBackup) {
            confirmation.require(
                    cluster.name(),
                    () -> new DeletionWarning(cluster, annotations)
                            .text(management.url(), management.poolsOf(cluster).size()),
                    "Nothing was deleted.");
        }
        if (!annotations.isEmpty()) {
            management.change(cluster, patch -> annotations.forEach(patch.withObject("/metadata/annotations")::put));
        }
        if (!cluster.isDeleted()) {
            // The precondition limits the deletion to the confirmed cluster, and spares a later one of the same name.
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
        Outcome outcome = new ClusterWaiter(wait).untilGone(management, cluster);
        removeCompanions(management, cluster);
        return outcome;
    }

    private static void removeCompanions(Management management, Unstructured cluster) {
        try {
            removePullSecret(management, cluster);
            ComponentsConfigMap components =
                    new ComponentsConfigMap(new Management.Name(cluster.namespace(), cluster.name()));
            if (components.isNamedBy(cluster)) {
                components.removeIfUnused(management);
            }
        } catch (KubernetesClientException e) {
            management.progress().notice("What was created with it stays: " + e.getMessage());
        }
    }

    /** Deletes the pull secret if it was created for this cluster and no cluster refers to it any more. */
    private static void removePullSecret(Management management, Unstructured cluster) {
        String name = cluster.text("/spec/pullSecret/name");
        if (name.equals(cluster.name() + "-" + Names.PULL_SECRET)
                && management.all(ApiReader.HYPERSHIFT, cluster.namespace(), "hostedclusters").stream()
                        .noneMatch(other -> other.text("/spec/pullSecret/name").equals(name))
                && management
                        .one(ApiReader.CORE, cluster.namespace(), "secrets", name)
                        .annotation(Manifests.MADE_FOR)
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
