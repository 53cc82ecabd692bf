package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.ExactDelete;
import io.hostplane.hostedcluster.cluster.infrastructure.ClusterInfrastructure;
import io.hostplane.hostedcluster.cluster.oidc.OidcPublisher;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Deletes what a cluster has, in order. It keeps no state and needs no Secret or release, so it resumes anywhere, for any cluster. */
final class Teardown {
    private static final String KEEP_NAMESPACE = Metadata.GROUP + "/skip-delete-hosted-controlplane-namespace";

    private final Context<HostedCluster> context;
    private final HostedCluster cluster;
    private final KubernetesClient client;
    private final Applier applier;
    private final ClusterInfrastructure infrastructure;
    private final Flavours flavours;
    private final OidcPublisher oidc;
    private final boolean nodePoolsServed;

    Teardown(
            Context<HostedCluster> context,
            Applier applier,
            ClusterInfrastructure infrastructure,
            Flavours flavours,
            OidcPublisher oidc,
            boolean nodePoolsServed) {
        this.context = context;
        this.cluster = context.getPrimaryResource();
        this.client = context.getClient();
        this.applier = applier;
        this.infrastructure = infrastructure;
        this.flavours = flavours;
        this.oidc = oidc;
        this.nodePoolsServed = nodePoolsServed;
    }

    /** Deletes what is next, and returns what must go before anything else may. Empty when all is gone. */
    List<HasMetadata> step() {
        List<HasMetadata> pools = nodePools();
        pools.stream()
                .filter(pool -> !pool.isMarkedForDeletion())
                .forEach(pool -> client.resource(pool).delete());
        List<HasMetadata> awaitedPools =
                pools.stream().filter(pool -> !isHeldForItsMachines(pool)).toList();
        if (!awaitedPools.isEmpty()) {
            return awaitedPools;
        }
        ControlPlaneNamespace guard = new ControlPlaneNamespace(cluster, applier);
        Optional<Namespace> namespace = guard.ifOurs();
        if (namespace.isPresent()) {
            List<HasMetadata> awaited = emptyOut(guard, namespace.get());
            if (!awaited.isEmpty()) {
                return awaited;
            }
        }
        if (!pools.isEmpty()) {
            return pools;
        }
        oidc.remove(context);
        if (namespace.isPresent() && !Metadata.isTrue(cluster, KEEP_NAMESPACE)) {
            Optional<HandedOverNamespace> handedOver = HandedOverNamespace.of(namespace.get(), cluster);
            if (handedOver.isPresent() && !namespace.get().isMarkedForDeletion()) {
                return giveBack(handedOver.get());
            }
            applier.delete(namespace.get());
            return List.of(namespace.get());
        }
        applier.prune(object -> !Names.controlPlaneNamespace(cluster)
                        .equals(object.getMetadata().getNamespace())
                && (namespace.isPresent() || !goesWithNamespace(object)));
        return List.of();
    }

    /** Our marks go last, since they are all that brings the next pass back here. */
    private List<HasMetadata> giveBack(HandedOverNamespace handedOver) {
        List<HasMetadata> left = new NamespaceContents(cluster, client, applier, flavours).find();
        if (!left.isEmpty()) {
            left.stream()
                    .filter(object -> !object.isMarkedForDeletion())
                    .forEach(object -> ExactDelete.send(client, object));
            return left;
        }
        client.resource(handedOver.givenBack())
                .fieldManager(context.getControllerConfiguration().fieldManager())
                .forceConflicts()
                .serverSideApply();
        return List.of(handedOver.namespace());
    }

    private static boolean goesWithNamespace(HasMetadata object) {
        return object.getMetadata().getOwnerReferences().stream()
                .anyMatch(owner -> owner.getKind().equals("Namespace"));
    }

    /** The machines go while their providers run, and the control plane while its operator does. */
    private List<HasMetadata> emptyOut(ControlPlaneNamespace guard, Namespace namespace) {
        if (!applier.owns(namespace) && !namespace.isMarkedForDeletion()) {
            // The HostedControlPlane is all that shows it to be ours, and that goes first.
            guard.claim(Optional.of(Map.of()));
        }
        List<HasMetadata> machines = infrastructure.delete(cluster, context, applier);
        if (!machines.isEmpty()) {
            return machines;
        }
        for (ClusterFlavour flavour : flavours.possibleFor(cluster)) {
            List<HasMetadata> components = flavour.deleteComponents(context, applier);
            if (!components.isEmpty()) {
                return components;
            }
        }
        Optional<HostedControlPlane> controlPlane = guard.controlPlane();
        controlPlane.ifPresent(applier::delete);
        return controlPlane.<List<HasMetadata>>map(List::of).orElse(List.of());
    }

    /** Those go with the Cluster API Cluster, which a pause cannot hold up, and which drains no node. */
    private static boolean isHeldForItsMachines(HasMetadata pool) {
        return pool.getFinalizers().equals(List.of(Metadata.CLUSTER_FINALIZER));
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
