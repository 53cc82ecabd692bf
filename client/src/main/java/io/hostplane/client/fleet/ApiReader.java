package io.hostplane.client.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import java.util.List;
import java.util.Optional;

/** Reads the management cluster as JSON. A refusal is a {@link KubernetesClientException}. */
@FunctionalInterface
public interface ApiReader {
    String HYPERSHIFT = "/apis/" + Metadata.GROUP + "/v1beta1";
    String CORE = "/api/v1";

    /** Returns a missing node if there is nothing at the path. */
    JsonNode get(String path);

    static ApiReader of(KubernetesClient client) {
        return path -> Optional.ofNullable(client.raw(path))
                .map(text -> client.getKubernetesSerialization().unmarshal(text, JsonNode.class))
                .orElse(MissingNode.getInstance());
    }

    /** Returns the path of a collection. An empty namespace means all namespaces. */
    static String path(String api, String namespace, String resource) {
        return api + (namespace.isEmpty() ? "" : "/namespaces/" + namespace) + "/" + resource;
    }

    default Unstructured one(String api, String namespace, String resource, String name) {
        return Names.isName(name) && (namespace.isEmpty() || Names.isName(namespace))
                ? new Unstructured(get(path(api, namespace, resource) + "/" + name))
                : Unstructured.NOTHING;
    }

    default List<Unstructured> all(String api, String namespace, String resource) {
        return Unstructured.items(get(path(api, namespace, resource)));
    }

    default List<Unstructured> poolsOf(Unstructured cluster) {
        return all(HYPERSHIFT, cluster.namespace(), "nodepools").stream()
                .filter(pool -> pool.clusterOfPool().equals(cluster.key()))
                .toList();
    }

    default Unstructured lease(String namespace, String service) {
        return one("/apis/coordination.k8s.io/v1", namespace, "leases", "hostplane-" + service);
    }
}
