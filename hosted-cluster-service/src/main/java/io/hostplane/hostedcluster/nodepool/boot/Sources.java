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

/** Reads objects that a pool depends on and others write. A change of one triggers a reconciliation of the pool. */
public record Sources(Context<NodePool> context) {
    /** The pool watches one object for each purpose, so a new name for a purpose ends the watch of the old one. */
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

    /** Returns the pull secret from its copy in the control plane's namespace. */
    public String pullSecret(String namespace) {
        return Secrets.text(
                        require(Secret.class, "the cluster's spec.pullSecret", namespace, Names.PULL_SECRET),
                        Names.PULL_SECRET_KEY)
                .orElse("{}");
    }
}
