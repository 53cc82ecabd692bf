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
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Names;
import io.hostplane.api.v1beta1.Dns;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.NameReference;
import io.hostplane.api.v1beta1.VersionStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The objects that a HostedCluster should have. */
final class ClusterObjects {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private ClusterObjects() {}

    static Namespace namespace(HostedCluster cluster) {
        return new NamespaceBuilder()
                .withMetadata(metadata(cluster, Names.controlPlaneNamespace(cluster))
                        .addToLabels(Metadata.CONTROL_PLANE_LABEL, "true")
                        .addToLabels("pod-security.kubernetes.io/enforce", "restricted")
                        .build())
                .build();
    }

    /** The cluster's spec, field for field, with each reference to a copied Secret pointed at the copy. */
    static HostedControlPlane controlPlane(HostedCluster cluster, Optional<HostedControlPlane> existing) {
        HostedClusterSpec source = cluster.getSpec();
        ObjectNode spec = JSON.convertValue(source, ObjectNode.class);
        spec.put("releaseImage", source.release().image());
        if (source.controlPlaneRelease() != null) {
            spec.put("controlPlaneReleaseImage", source.controlPlaneRelease().image());
        }
        SecretCopy.of(cluster)
                .forEach(copy -> spec.withObject(
                                copy.field().substring("spec".length()).replace('.', '/'))
                        .put("name", copy.target().getName()));
        // Optional on a HostedCluster, and required here.
        spec.putIfAbsent("dns", JSON.convertValue(Dns.NONE, JsonNode.class));
        spec.putIfAbsent("sshKey", JSON.convertValue(NameReference.NONE, JsonNode.class));

        HostedControlPlane controlPlane = new HostedControlPlane();
        controlPlane.setMetadata(metadata(cluster, cluster.getMetadata().getName())
                .withNamespace(Names.controlPlaneNamespace(cluster))
                .addToAnnotations(ControlPlaneOptions.of(cluster).annotations())
                .addToAnnotations(
                        hasRun(cluster)
                                        || existing.filter(HostedControlPlane::hasRun)
                                                .isPresent()
                                ? Map.of(Metadata.INITIALIZED, "true")
                                : Map.of())
                .build());
        controlPlane.setSpec(JSON.convertValue(spec, HostedControlPlaneSpec.class));
        return controlPlane;
    }

    /** The control plane's admin kubeconfig, beside the HostedCluster. Empty while the source lacks the entry. */
    static Optional<Secret> publishedKubeconfig(HostedCluster cluster, Secret source, String entry) {
        return Optional.ofNullable(source.getData().get(entry))
                .map(kubeconfig -> new SecretBuilder()
                        .withMetadata(metadata(cluster, Names.publishedKubeconfig(cluster))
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
                        .addToData(Names.KUBECONFIG_KEY, kubeconfig)
                        .build());
    }

    /** Whether a Secret of the published kubeconfig's name was made for this cluster, by us or by HyperShift. */
    static boolean refersTo(Secret secret, HostedCluster cluster) {
        return secret.getMetadata().getOwnerReferences().stream()
                .anyMatch(owner -> owner.getKind().equals(cluster.getKind())
                        && owner.getName().equals(cluster.getMetadata().getName()));
    }

    private static boolean hasRun(HostedCluster cluster) {
        return Optional.ofNullable(cluster.status().version()).map(VersionStatus::history).orElse(List.of()).stream()
                .anyMatch(update -> update.state() == VersionStatus.State.COMPLETED);
    }

    private static ObjectMetaBuilder metadata(HostedCluster cluster, String name) {
        return new ObjectMetaBuilder().withName(name).addToAnnotations(Metadata.CLUSTER, Metadata.key(cluster));
    }
}
