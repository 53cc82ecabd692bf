package io.hostplane.hostedcluster.resource;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Secrets;
import java.util.Map;
import java.util.Optional;

/** The metadata of a cluster's objects. */
public final class Identities {
    private Identities() {}

    /** Returns the metadata of an object in the control plane's namespace. */
    public static ObjectMeta inControlPlane(HostedCluster cluster, String name) {
        return new ObjectMetaBuilder()
                .withNamespace(Names.controlPlaneNamespace(cluster))
                .withName(name)
                .addToAnnotations(Metadata.CLUSTER, Metadata.key(cluster))
                .build();
    }

    /** Returns the metadata of a cluster-wide object, which is called {@code <control plane's namespace>-<suffix>}. */
    public static ObjectMeta clusterWide(HostedCluster cluster, String suffix) {
        return new ObjectMetaBuilder()
                .withName(Names.controlPlaneNamespace(cluster) + "-" + suffix)
                .addToLabels(
                        Metadata.GROUP + "/owner.namespace",
                        cluster.getMetadata().getNamespace())
                .addToLabels(
                        Metadata.GROUP + "/owner.name", cluster.getMetadata().getName())
                .build();
    }

    /** A Secret of text entries in the control plane's namespace. */
    public static Secret secret(HostedCluster cluster, String name, Map<String, String> entries) {
        Secret secret = Secrets.of(Names.controlPlaneNamespace(cluster), name, entries);
        secret.setMetadata(inControlPlane(cluster, name));
        return secret;
    }

    /** Whether the object's annotation names this cluster, as on all that we or HyperShift made for it. */
    public static boolean belongsTo(HasMetadata object, HostedCluster cluster) {
        return Metadata.annotation(object, Metadata.CLUSTER).equals(Optional.of(Metadata.key(cluster)));
    }

    /** The controller gives every cluster an {@code infraID} before it makes anything. */
    public static String infraId(HostedCluster cluster) {
        return requireNonNull(cluster.getSpec().infraID(), "spec.infraID");
    }
}
