package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.Map;
import java.util.Optional;

/** Makes sure that a control plane's namespace has one owner. The clusters {@code a-b/c} and {@code a/b-c} both ask for {@code a-b-c}. */
final class ControlPlaneNamespace {
    private final HostedCluster cluster;
    private final Applier applier;
    private final String name;

    ControlPlaneNamespace(HostedCluster cluster, Applier applier) {
        this.cluster = cluster;
        this.applier = applier;
        this.name = Names.controlPlaneNamespace(cluster);
    }

    /**
     * Makes the namespace, or throws a {@link Problem} if it exists and is neither this cluster's nor handed over to it.
     *
     * @param labels empty while they cannot be known; the namespace then stays as it is
     */
    void claim(Optional<Map<String, String>> labels) {
        Optional<Namespace> existing = applier.find(Namespace.class, null, name);
        existing.ifPresent(this::requireUsable);
        Optional<HandedOverNamespace> handedOver = existing.flatMap(it -> HandedOverNamespace.of(it, cluster));
        if (handedOver.isPresent()) {
            applier.adoptNothingIn(name);
        }
        if (labels.isPresent()) {
            Namespace wanted = ClusterObjects.namespace(cluster, labels.get());
            ObjectMeta metadata = wanted.getMetadata();
            handedOver.ifPresent(it -> metadata.getAnnotations()
                    .put(
                            Metadata.REPLACED_LABELS,
                            it.replacedLabels(metadata.getLabels().keySet())));
            applier.createOrUpdate(wanted);
        }
    }

    boolean wasClaimed() {
        return applier.cached(Namespace.class, null, name).filter(applier::owns).isPresent()
                || ownControlPlane().isPresent();
    }

    /** Returns the cached HostedControlPlane. One that HyperShift left lacks our labels, and is fetched only if the cluster has run. */
    Optional<HostedControlPlane> ownControlPlane() {
        return applier.cached(
                        HostedControlPlane.class, name, cluster.getMetadata().getName())
                .filter(applier::owns)
                .or(() -> cluster.status().kubeconfig() == null
                        ? Optional.empty()
                        : controlPlane().filter(it -> Identities.belongsTo(it, cluster)));
    }

    Optional<Namespace> ifOurs() {
        return applier.find(Namespace.class, null, name).filter(this::isOurs);
    }

    Optional<HostedControlPlane> controlPlane() {
        return applier.find(
                HostedControlPlane.class, name, cluster.getMetadata().getName());
    }

    private void requireUsable(Namespace existing) {
        Optional<String> owner = Metadata.annotation(existing, Metadata.OWNER);
        if (owner.isPresent() && !isOurs(existing)) {
            throw refusal(
                    "belongs to the HostedCluster %s. Create the cluster under another name.".formatted(owner.get()));
        }
        if (!isOurs(existing) && !Metadata.isOfferedTo(existing, Metadata.key(cluster))) {
            throw refusal(
                    "already exists, and is not this cluster's. Create the cluster under another name, or have the namespace's owner hand it over, to hold the cluster's keys: kubectl annotate namespace %s --overwrite %s=%s"
                            .formatted(name, Metadata.HAND_OVER_TO, Metadata.key(cluster)));
        }
        if (existing.isMarkedForDeletion()) {
            throw new Problem(
                    Reasons.BLOCKED,
                    "Namespace %s is being deleted, and is made again once it is gone.".formatted(name));
        }
    }

    private Problem refusal(String why) {
        return Problem.invalid("Namespace %s, which this cluster's control plane needs, %s".formatted(name, why));
    }

    /** A namespace without an owner annotation is ours if its HostedControlPlane names this cluster. */
    private boolean isOurs(Namespace namespace) {
        if (Metadata.annotation(namespace, Metadata.OWNER).isPresent()) {
            return applier.owns(namespace);
        }
        return controlPlane().filter(it -> Identities.belongsTo(it, cluster)).isPresent();
    }
}
