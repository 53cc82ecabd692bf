package io.hostplane.hostedcluster.cluster.infrastructure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.clusterapi.UnfilteredManagers;
import io.hostplane.hostedcluster.platform.spi.Infrastructure;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A cluster's Cluster API Cluster, and the infrastructure that it refers to. Deleting it deletes every machine. */
final class ClusterApiCluster {
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    /** This says ready in the contracts v1beta1 and v1beta2. The API server drops the field that a provider's CRD lacks. */
    private static final String READY = "{\"status\":{\"ready\":true,\"initialization\":{\"provisioned\":true}}}";

    private final HostedCluster cluster;
    private final ClusterApi api;
    private final KubernetesClient client;
    private final Applier applier;
    private final String namespace;

    ClusterApiCluster(HostedCluster cluster, ClusterApi api, KubernetesClient client, Applier applier) {
        this.cluster = cluster;
        this.api = api;
        this.client = client;
        this.applier = applier;
        this.namespace = Names.controlPlaneNamespace(cluster);
    }

    /** Spares the existing objects from pruning, even if this reconciliation cannot apply them. */
    void retain(List<Class<? extends ExternalResource>> kinds) {
        kinds.forEach(kind -> applier.owned(kind, namespace).forEach(applier::retain));
    }

    void apply(String platform, List<ExternalResource> infrastructure) {
        if (infrastructure.isEmpty()) {
            applier.owned(api.version().cluster(), namespace).forEach(found -> setPaused(found, false));
            return;
        }
        // A cluster that has its Cluster already is not stopped because a competing manager was installed later.
        if (ClusterApi.runsBeside(cluster)
                && applier.find(api.version().cluster(), namespace, Identities.infraId(cluster))
                        .isEmpty()) {
            UnfilteredManagers.requireNone(client, platform);
        }
        infrastructure.forEach(object -> api.label(cluster, object));
        List<ExternalResource> applied =
                infrastructure.stream().map(this::applyInfrastructure).toList();
        ExternalResource referred = applied.get(applied.size() - 1);
        // No provider reconciles external infrastructure, and Cluster API makes no machine until it is marked ready.
        if (Infrastructure.isExternal(referred)
                && !referred.status().path("ready").asBoolean()
                && !referred.status().at("/initialization/provisioned").asBoolean()) {
            client.resource(referred).subresource("status").patch(MERGE, READY);
        }
        applier.createOrUpdate(desired(referred));
    }

    void pause() {
        Optional.ofNullable(cluster.getSpec().infraID())
                .flatMap(name -> applier.find(api.version().cluster(), namespace, name))
                .filter(found -> Identities.belongsTo(found, cluster))
                .ifPresent(found -> setPaused(found, true));
    }

    /** Deletes the Clusters, and returns those that are not gone yet. */
    List<HasMetadata> delete() {
        List<? extends ExternalResource> remaining = client.resources(
                        api.version().cluster())
                .inNamespace(namespace)
                .list()
                .getItems();
        for (ExternalResource found : remaining) {
            // A paused Cluster would keep its finalizer.
            setPaused(found, false);
            applier.delete(found);
        }
        return List.copyOf(remaining);
    }

    private ExternalResource applyInfrastructure(ExternalResource infrastructure) {
        applier.find(
                        infrastructure.getClass(),
                        namespace,
                        infrastructure.getMetadata().getName())
                .ifPresent(existing -> Infrastructure.retainEndpoint(infrastructure, existing));
        return applier.createOrUpdate(infrastructure);
    }

    private void setPaused(ExternalResource found, boolean paused) {
        if (found.spec().path("paused").asBoolean() != paused) {
            applier.patch(found, Map.of("spec", Map.of("paused", paused)));
        }
    }

    private ExternalResource desired(ExternalResource infrastructure) {
        ExternalResource desired = ExternalResource.of(api.version().cluster());
        ObjectNode spec = desired.start(Identities.inControlPlane(cluster, Identities.infraId(cluster)));
        api.label(cluster, desired);
        spec.put("paused", false);
        spec.set(
                "controlPlaneRef",
                api.version()
                        .reference(
                                HostedControlPlane.class,
                                namespace,
                                cluster.getMetadata().getName()));
        spec.set(
                "infrastructureRef",
                api.version()
                        .reference(
                                infrastructure.getClass(),
                                namespace,
                                infrastructure.getMetadata().getName()));
        return desired;
    }
}
