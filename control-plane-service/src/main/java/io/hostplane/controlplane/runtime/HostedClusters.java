package io.hostplane.controlplane.runtime;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.DeletionState;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/**
 * Looks up a control plane's HostedCluster. Data is removed only when that is deleted, so all code that removes data asks here
 * first.
 */
public final class HostedClusters {
    private HostedClusters() {}

    public static Optional<ResourceID> of(HostedControlPlane controlPlane) {
        return Metadata.annotation(controlPlane, Metadata.CLUSTER)
                .map(key -> key.split("/", -1))
                .filter(parts -> parts.length == 2)
                .map(parts -> new ResourceID(parts[1], parts[0]));
    }

    /** The control plane's HostedCluster as {@code namespace/name}, or its own key if it has none. */
    public static String keyOf(HostedControlPlane controlPlane) {
        return Metadata.annotation(controlPlane, Metadata.CLUSTER).orElse(Metadata.key(controlPlane));
    }

    /** Whether the cluster's data must stay. This asks the API server, because a cache may be stale. */
    public static boolean stays(KubernetesClient client, ResourceID cluster) {

        return find(client, cluster)
                .filter(live -> !live.isMarkedForDeletion()
                        || Metadata.isProtected(live)
                        || new DeletionState(live).owesLastBackup())
                .isPresent();
    }

    public static Optional<HostedCluster> find(KubernetesClient client, ResourceID cluster) {
        return Optional.ofNullable(client.resources(HostedCluster.class)
                .inNamespace(cluster.getNamespace().orElseThrow())
                .withName(cluster.getName())
                .get());
    }

    /** The namespace of a cluster that is given as {@code namespace/name}. */
    public static Optional<Namespace> namespaceOf(KubernetesClient client, String cluster) {
        return Optional.ofNullable(
                client.namespaces().withName(cluster.split("/", 2)[0]).get());
    }

    /** Whether others keep objects in the namespace of this cluster's control plane too. */
    public static boolean sharesNamespace(KubernetesClient client, String cluster, String namespace) {
        return Optional.ofNullable(client.namespaces().withName(namespace).get())
                .filter(it -> Metadata.isHandedOver(it, cluster))
                .isPresent();
    }

    /** An ID that distinguishes this management cluster from every other. */
    public static String managementUid(KubernetesClient client) {
        return client.namespaces()
                .withName("kube-system")
                .require()
                .getMetadata()
                .getUid();
    }
}
