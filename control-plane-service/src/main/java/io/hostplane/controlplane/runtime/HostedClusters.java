package io.hostplane.controlplane.runtime;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/** Only deleting a HostedCluster removes data, so whoever would remove some asks here first. */
public final class HostedClusters {
    private HostedClusters() {}

    public static Optional<ResourceID> of(HostedControlPlane controlPlane) {
        return Metadata.annotation(controlPlane, Metadata.CLUSTER)
                .map(key -> key.split("/", -1))
                .filter(parts -> parts.length == 2)
                .map(parts -> new ResourceID(parts[1], parts[0]));
    }

    /** Asks the API server, never a cache. */
    public static boolean stays(KubernetesClient client, ResourceID cluster) {
        HostedCluster live = client.resources(HostedCluster.class)
                .inNamespace(cluster.getNamespace().orElseThrow())
                .withName(cluster.getName())
                .get();
        return live != null && (!live.isMarkedForDeletion() || Metadata.isProtected(live));
    }
}
