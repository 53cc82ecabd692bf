package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Applier;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;
import java.util.stream.Stream;

/** What an OpenShift cluster has that neither pruning nor the deletion of its namespace would remove in time. */
final class Leftovers {
    /** HyperShift keeps Cluster API's controllers alive with this finalizer. We do so by deleting in order. */
    private static final String COMPONENT_FINALIZER = Metadata.GROUP + "/component-finalizer";

    private final KubernetesClient client;
    private final Applier applier;
    private final String namespace;

    Leftovers(HostedCluster cluster, KubernetesClient client, Applier applier) {
        this.client = client;
        this.applier = applier;
        this.namespace = Names.controlPlaneNamespace(cluster);
    }

    /** Returns the endpoint services that are not gone yet. Their finalizers need the release's operator, so they go before it does. */
    List<HasMetadata> deleteEndpointServices() {
        List<ExternalResource.AwsEndpointService> remaining = client.resources(
                        ExternalResource.AwsEndpointService.class)
                .inNamespace(namespace)
                .list()
                .getItems();
        remaining.stream()
                .filter(service -> !service.isMarkedForDeletion())
                .forEach(service -> client.resource(service).delete());
        return List.copyOf(remaining);
    }

    void releaseMachineControllers() {
        Stream.of(MachineControllers.MANAGER, MachineControllers.PROVIDER)
                .flatMap(name -> applier.find(Deployment.class, namespace, name).stream())
                .filter(deployment -> deployment.hasFinalizer(COMPONENT_FINALIZER))
                .forEach(deployment -> client.resource(deployment)
                        .patch(
                                PatchContext.of(PatchType.STRATEGIC_MERGE),
                                "{\"metadata\":{\"$deleteFromPrimitiveList/finalizers\":[\"" + COMPONENT_FINALIZER
                                        + "\"]}}"));
    }

    /** Deletes those of the objects that HyperShift made and we never adopted. */
    void deleteUnadopted(List<HasMetadata> objects) {
        objects.stream()
                .flatMap(
                        object -> applier
                                .find(
                                        object.getClass(),
                                        object.getMetadata().getNamespace(),
                                        object.getMetadata().getName())
                                .stream())
                .filter(found -> Metadata.annotation(found, Metadata.OWNER).isEmpty())
                .forEach(applier::delete);
    }
}
