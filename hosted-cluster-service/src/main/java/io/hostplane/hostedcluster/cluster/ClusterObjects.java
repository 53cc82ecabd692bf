package io.hostplane.hostedcluster.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Dns;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.Platform;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.text.KubernetesJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds the objects that a HostedCluster has in either flavour. */
final class ClusterObjects {
    static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    private ClusterObjects() {}

    static Namespace namespace(HostedCluster cluster, Map<String, String> labels) {
        return new NamespaceBuilder()
                .withMetadata(metadata(cluster, Names.controlPlaneNamespace(cluster))
                        .addToLabels(labels)
                        .addToLabels(Metadata.CONTROL_PLANE_LABEL, "true")
                        .build())
                .build();
    }

    /**
     * Builds the HostedControlPlane, whose spec repeats the cluster's field for field.
     *
     * @param releaseImage the image in the spec, or the earlier one if an upgrade to it is refused
     * @param renamed the names of copies, by the field that names their source
     */
    static HostedControlPlane controlPlane(
            HostedCluster cluster,
            ClusterFlavour flavour,
            String releaseImage,
            Platform platform,
            Optional<String> baseDomain,
            Map<String, String> renamed,
            List<NodePool> pools,
            Optional<HostedControlPlane> existing) {
        HostedClusterSpec source = cluster.getSpec();
        ObjectNode spec = JSON.convertValue(source, ObjectNode.class);
        spec.set("platform", JSON.convertValue(platform, JsonNode.class));
        spec.put("releaseImage", releaseImage);
        if (source.controlPlaneRelease() != null) {
            spec.put("controlPlaneReleaseImage", source.controlPlaneRelease().image());
        }
        renamed.forEach((field, name) -> spec.withObject(
                        field.substring("spec".length()).replace('.', '/'))
                .put("name", name));
        // A HostedCluster may leave dns and sshKey out, but a HostedControlPlane requires them.
        spec.putIfAbsent("dns", JSON.convertValue(Dns.NONE, JsonNode.class));
        baseDomain.ifPresent(domain -> spec.withObjectProperty("dns").put("baseDomain", domain));
        spec.putIfAbsent("sshKey", JSON.convertValue(NameReference.NONE, JsonNode.class));

        ObjectMetaBuilder metadata = Identities.inControlPlane(
                        cluster, cluster.getMetadata().getName())
                .edit()
                .addToLabels(MirroredMetadata.labels(cluster))
                .addToAnnotations(flavour.controlPlaneAnnotations(
                        MirroredMetadata.annotations(cluster), cluster, pools, existing));
        HostedControlPlane controlPlane = new HostedControlPlane();
        controlPlane.setMetadata(metadata.build());
        controlPlane.setSpec(JSON.convertValue(spec, HostedControlPlaneSpec.class));
        return controlPlane;
    }

    /** Builds a Secret in the HostedCluster's own namespace. The entries are in base64. */
    static Secret published(HostedCluster cluster, String name, Map<String, String> entries) {
        return new SecretBuilder()
                .withMetadata(metadata(cluster, name)
                        .withNamespace(cluster.getMetadata().getNamespace())
                        .withOwnerReferences(new OwnerReference(
                                cluster.getApiVersion(),
                                null,
                                null,
                                cluster.getKind(),
                                cluster.getMetadata().getName(),
                                cluster.getMetadata().getUid()))
                        .build())
                .withType("Opaque")
                .withData(entries)
                .build();
    }

    private static ObjectMetaBuilder metadata(HostedCluster cluster, String name) {
        return new ObjectMetaBuilder().withName(name).addToAnnotations(Metadata.CLUSTER, Metadata.key(cluster));
    }
}
