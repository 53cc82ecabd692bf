package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Applier;
import java.util.List;
import java.util.Optional;

/** Deletes what a cluster has, in order. It keeps no state and reads no spec, so it resumes anywhere, for any cluster. */
final class Teardown {
    private final HostedCluster cluster;
    private final KubernetesClient client;
    private final Applier applier;
    private final boolean nodePoolsServed;

    Teardown(HostedCluster cluster, KubernetesClient client, Applier applier, boolean nodePoolsServed) {
        this.cluster = cluster;
        this.client = client;
        this.applier = applier;
        this.nodePoolsServed = nodePoolsServed;
    }

    /** Deletes what is next, and returns what must go before anything else may. Empty when all is gone. */
    List<HasMetadata> step() {
        List<HasMetadata> pools = nodePools();
        if (!pools.isEmpty()) {
            pools.stream()
                    .filter(pool -> !pool.isMarkedForDeletion())
                    .forEach(pool -> client.resource(pool).delete());
            return pools;
        }
        ControlPlaneNamespace guard = new ControlPlaneNamespace(cluster, applier);
        Optional<Namespace> namespace = guard.ifOurs();
        if (namespace.isEmpty()) {
            applier.prune();
            return List.of();
        }
        if (!applier.owns(namespace.get()) && !namespace.get().isMarkedForDeletion()) {
            // The HostedControlPlane is all that shows it to be ours, and that goes first.
            guard.claim();
        }
        HasMetadata next = guard.controlPlane().map(HasMetadata.class::cast).orElseGet(namespace::get);
        applier.delete(next);
        return List.of(next);
    }

    private List<HasMetadata> nodePools() {
        if (!nodePoolsServed) {
            return List.of();
        }
        return client
                .resources(NodePool.class)
                .inNamespace(cluster.getMetadata().getNamespace())
                .list()
                .getItems()
                .stream()
                .filter(pool -> pool.getSpec() != null
                        && cluster.getMetadata().getName().equals(pool.getSpec().clusterName()))
                .map(HasMetadata.class::cast)
                .toList();
    }
}
