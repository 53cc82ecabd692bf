package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.Shards;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Applier;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.flavour.Flavours;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what a deleted cluster has left in a namespace that stays. All of it would otherwise go with the namespace. */
record NamespaceContents(HostedCluster cluster, KubernetesClient client, Applier applier, Flavours flavours) {
    /**
     * These controllers make objects for a HostedControlPlane. Another controller's owner, such as a BareMetalHost, may have the
     * same name.
     */
    private static final Set<String> CONTROLLERS = Set.of(
            Shards.CONTROL_PLANE_CONTROLLER,
            Shards.GUEST_CONTROLLER,
            Shards.IGNITION_ENDPOINT_CONTROLLER,
            Shards.IGNITION_SERVER_CONTROLLER);

    /** The field manager of an OpenShift payload's operator. */
    private static final String PAYLOAD_OPERATOR = "hypershift-controlplane-manager";

    /** The result includes this controller's objects outside the namespace, such as the cluster-wide roles that the namespace owns. */
    List<HasMetadata> find() {
        Stream<Class<? extends HasMetadata>> kinds = Stream.concat(
                Stream.of(Secret.class, ConfigMap.class), flavours.forClusters(ClusterFlavour::leftoverKinds).stream());
        return Stream.of(
                        applier.owned().stream().filter(object -> !(object instanceof Namespace)),
                        kinds.<HasMetadata>flatMap(kind ->
                                        client.resources(kind).inNamespace(namespace()).list().getItems().stream())
                                .filter(object -> isControlPlanes(object) || isPayloads(object)),
                        Stream.ofNullable(cluster.getSpec())
                                .flatMap(spec -> flavours.of(cluster).leftoverClaims(cluster, client).stream()))
                .flatMap(objects -> objects)
                .toList();
    }

    private boolean isControlPlanes(HasMetadata object) {
        return Metadata.label(object, Metadata.CONTROLLER_LABEL)
                        .filter(CONTROLLERS::contains)
                        .isPresent()
                && Metadata.annotation(object, Metadata.OWNER)
                        .equals(Optional.of(
                                namespace() + "/" + cluster.getMetadata().getName()));
    }

    private static boolean isPayloads(HasMetadata object) {
        List<ManagedFieldsEntry> writers = object.getMetadata().getManagedFields();
        return !writers.isEmpty() && writers.stream().allMatch(writer -> PAYLOAD_OPERATOR.equals(writer.getManager()));
    }

    private String namespace() {
        return Names.controlPlaneNamespace(cluster);
    }
}
