package io.hostplane.client.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Creates a node pool with the platform of its cluster.
 *
 * @param clusterName null for the only cluster of the namespace
 * @param release a Kubernetes version or an image, or null for the release of the cluster
 */
public record CreatePoolRequest(
        Management.Name name,
        @Nullable String clusterName,
        int replicas,
        @Nullable String release) {
    /** Returns the manifest, and creates nothing. */
    public ObjectNode render(Management management) {
        Unstructured cluster = cluster(management, name.namespace());
        String platform = cluster.text("/spec/platform/type");
        boolean byHand = Set.of("None", "Agent").contains(platform);
        ObjectNode pool = Manifests.object(NodePool.class, name);
        ObjectNode spec =
                pool.putObject("spec").put("clusterName", cluster.name()).put("replicas", replicas);
        spec.putObject("release")
                .put("image", release == null ? cluster.text("/spec/release/image") : Manifests.image(release));
        spec.putObject("platform").put("type", platform);
        spec.putObject("management").put("upgradeType", byHand ? "InPlace" : "Replace");
        if (platform.equals("KubeVirt")) {
            spec.withObject("/platform/kubevirt");
        }
        return pool;
    }

    /** Returns the manifest that was sent. */
    public Unstructured run(Management management) {
        ObjectNode pool = render(management);
        String platform = pool.at("/spec/platform/type").asText();
        if (Set.of("AWS", "Azure", "PowerVS").contains(platform)) {
            throw new ClientException(
                    "A pool on %s needs its machines described in spec.platform. Add that to the output of --render."
                            .formatted(platform));
        }
        Manifests.send(management, NodePool.class, pool, false);
        return new Unstructured(pool);
    }

    private Unstructured cluster(Management management, String namespace) {
        if (clusterName != null) {
            return management.cluster(management.name(namespace + "/" + clusterName));
        }
        List<Unstructured> all = management.all(ApiReader.HYPERSHIFT, namespace, "hostedclusters");
        if (all.size() != 1) {
            throw new ClientException(
                    "The namespace %s has %d clusters. Name one with --cluster.".formatted(namespace, all.size()));
        }
        return all.get(0);
    }
}
