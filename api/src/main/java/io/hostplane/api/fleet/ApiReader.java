package io.hostplane.api.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Metadata;
import io.hostplane.api.Names;
import java.util.List;
import java.util.Optional;

/** Reads the management cluster as JSON. A refusal is a {@link KubernetesClientException}. */
@FunctionalInterface
public interface ApiReader {
    String HYPERSHIFT = "/apis/" + Metadata.GROUP + "/v1beta1";
    String CORE = "/api/v1";

    /** A missing node if there is nothing at that path. */
    JsonNode get(String path);

    static ApiReader of(KubernetesClient client) {
        return path -> Optional.ofNullable(client.raw(path))
                .map(text -> client.getKubernetesSerialization().unmarshal(text, JsonNode.class))
                .orElse(MissingNode.getInstance());
    }

    /** Without a namespace, in all. */
    static String path(String api, String namespace, String resource) {
        return api + (namespace.isEmpty() ? "" : "/namespaces/" + namespace) + "/" + resource;
    }

    default Seen one(String api, String namespace, String resource, String name) {
        return Names.isName(name) && (namespace.isEmpty() || Names.isName(namespace))
                ? new Seen(get(path(api, namespace, resource) + "/" + name))
                : Seen.NOTHING;
    }

    default List<Seen> all(String api, String namespace, String resource) {
        return Seen.items(get(path(api, namespace, resource)));
    }

    default List<Seen> poolsOf(Seen cluster) {
        return all(HYPERSHIFT, cluster.namespace(), "nodepools").stream()
                .filter(pool -> pool.clusterOfPool().equals(cluster.key()))
                .toList();
    }

    default Seen lease(String namespace, String service) {
        return one("/apis/coordination.k8s.io/v1", namespace, "leases", "hostplane-" + service);
    }
}
