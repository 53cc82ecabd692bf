package io.hostplane.ignition.token;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import java.util.Optional;

/**
 * A Kubernetes cluster whose control-plane namespace may hold tokens. Anyone can label a Secret, but only
 * hosted-cluster-service writes HostedControlPlanes.
 *
 * @param namespace the namespace of its HostedCluster and its NodePools
 */
public record ServedCluster(String namespace) {
    /** Empty for another flavour, and unless the control plane lies in the namespace of the cluster that it names. */
    public static Optional<ServedCluster> of(HostedControlPlane controlPlane) {
        String[] key =
                Metadata.annotation(controlPlane, Metadata.CLUSTER).orElse("").split("/", -1);
        if (key.length != 2 || !isKubernetes(controlPlane)) {
            return Optional.empty();
        }
        HostedCluster cluster = new HostedCluster();
        cluster.setMetadata(
                new ObjectMetaBuilder().withNamespace(key[0]).withName(key[1]).build());
        return Names.controlPlaneNamespace(cluster)
                        .equals(controlPlane.getMetadata().getNamespace())
                ? Optional.of(new ServedCluster(key[0]))
                : Optional.empty();
    }

    public static boolean isKubernetes(HostedControlPlane controlPlane) {
        return controlPlane.getSpec() != null
                && Flavour.ofImage(controlPlane.getSpec().releaseImage()) == Flavour.KUBERNETES;
    }
}
