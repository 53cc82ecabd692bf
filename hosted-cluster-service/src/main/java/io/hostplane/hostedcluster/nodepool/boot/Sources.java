package io.hostplane.hostedcluster.nodepool.boot;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/** Reads what a pool depends on and others write. Whatever is read brings a pass when it changes. */
public record Sources(Context<NodePool> context) {
    /** A purpose names one object at a time: the pool stops following the one that it named before. */
    public <T extends HasMetadata> Optional<T> find(Class<T> kind, String purpose, String namespace, String name) {
        return ReferencedObjects.find(context, kind, purpose, new ResourceID(name, namespace));
    }

    public Optional<HostedControlPlane> controlPlane(HostedCluster cluster) {
        return find(
                HostedControlPlane.class,
                "the control plane",
                Names.controlPlaneNamespace(cluster),
                cluster.getMetadata().getName());
    }

    /** Throws a {@link Problem} if it is absent. */
    public <T extends HasMetadata> T require(Class<T> kind, String purpose, String namespace, String name) {
        return find(kind, purpose, namespace, name)
                .orElseThrow(() -> new Problem(
                        Reasons.NOT_FOUND,
                        "%s %s/%s, for %s, does not exist.".formatted(kind.getSimpleName(), namespace, name, purpose)));
    }

    /** The control plane's copy. */
    public String pullSecret(String namespace) {
        return Secrets.text(
                        require(Secret.class, "the cluster's spec.pullSecret", namespace, Names.PULL_SECRET),
                        Names.PULL_SECRET_KEY)
                .orElse("{}");
    }
}
