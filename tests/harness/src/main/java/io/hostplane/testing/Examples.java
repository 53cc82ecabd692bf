package io.hostplane.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.MergePatches;
import io.hostplane.local.management.ManifestReader;
import java.util.stream.Stream;

/** The shipped example, as a starting point for tests' own clusters. */
public final class Examples {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private Examples() {}

    /**
     * The example's HostedCluster under another name.
     *
     * @param specPatch a JSON merge patch for its spec, in YAML
     */
    public static HostedCluster cluster(String namespace, String name, String specPatch) {
        ObjectNode cluster = JSON.convertValue(ofKind("HostedCluster"), ObjectNode.class);
        cluster.withObject("/metadata").put("namespace", namespace).put("name", name);
        merge(cluster.withObject("/spec"), specPatch);
        return JSON.convertValue(cluster, HostedCluster.class);
    }

    /** The field {@code services} for a spec patch, with all four published in one way. */
    public static String services(String strategy) {
        return "services: "
                + Stream.of("APIServer", "Ignition", "Konnectivity", "OAuthServer")
                        .map(service -> "{service: %s, servicePublishingStrategy: %s}".formatted(service, strategy))
                        .toList();
    }

    /** The pull Secret that {@link #cluster} refers to. */
    public static Secret pullSecret(String namespace) {
        HasMetadata secret = ofKind("Secret");
        secret.getMetadata().setNamespace(namespace);
        return (Secret) secret;
    }

    /** The least that the API takes for a NodePool. */
    public static NodePool pool(String namespace, String name, String cluster) {
        return JSON.unmarshal("""
        metadata: {namespace: %s, name: %s}
        spec: {clusterName: %s, release: {image: image}, platform: {type: None}, management: {upgradeType: InPlace}}
        """.formatted(namespace, name, cluster), NodePool.class);
    }

    /** Applies a JSON merge patch that is written in YAML. */
    public static void merge(ObjectNode target, String patch) {
        MergePatches.apply(target, JSON.unmarshal("---\n" + patch, JsonNode.class));
    }

    private static HasMetadata ofKind(String kind) {
        return ManifestReader.read(Workspace.example()).stream()
                .filter(object -> object.getKind().equals(kind))
                .findFirst()
                .orElseThrow();
    }
}
