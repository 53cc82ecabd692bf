package io.hostplane.hostedcluster.operate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.text.KubernetesJson;
import java.util.Optional;

/** The little of each resource that a summary is made from. */
public final class FleetView {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    private FleetView() {}

    public static Unstructured of(CustomResource<?, ?> resource) {
        ObjectMeta metadata = resource.getMetadata();
        ObjectNode tree = JsonNodeFactory.instance.objectNode();
        ObjectNode annotations = tree.putObject("metadata")
                .put("namespace", metadata.getNamespace())
                .put("name", metadata.getName())
                .put("creationTimestamp", metadata.getCreationTimestamp())
                .put("deletionTimestamp", metadata.getDeletionTimestamp())
                .putObject("annotations");
        metadata.getAnnotations().forEach(annotations::put);
        Optional.ofNullable(resource.getStatus())
                .ifPresent(status -> tree.set("status", JSON.convertValue(status, JsonNode.class)));
        if (resource.getSpec() instanceof NodePoolSpec spec) {
            tree.set("spec", JSON.convertValue(spec, JsonNode.class));
        }
        return new Unstructured(tree);
    }
}
