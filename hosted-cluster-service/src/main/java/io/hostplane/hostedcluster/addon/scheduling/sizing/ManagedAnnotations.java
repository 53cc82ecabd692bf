package io.hostplane.hostedcluster.addon.scheduling.sizing;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The annotations that a cluster gets from its size and its nodes. Another annotation lists them, so that they can be removed. */
public final class ManagedAnnotations {
    private static final String LIST = "hostplane.io/managed-annotations";

    private ManagedAnnotations() {}

    /** Returns the merge patch that sets these annotations and removes earlier ones, or empty if nothing changes. */
    public static Optional<ObjectNode> changes(HostedCluster cluster, Map<String, String> wanted) {
        Map<String, String> present = cluster.getMetadata().getAnnotations();
        Map<String, String> all = new TreeMap<>(wanted);
        if (!wanted.isEmpty()) {
            all.put(LIST, String.join(",", all.keySet()));
        }
        ObjectNode annotations = JsonNodeFactory.instance.objectNode();
        Stream.of((LIST + "," + present.getOrDefault(LIST, "")).split(",", -1))
                .filter(name -> present.containsKey(name) && !all.containsKey(name))
                .forEach(annotations::putNull);
        all.forEach((name, value) -> {
            if (!value.equals(present.get(name))) {
                annotations.put(name, value);
            }
        });
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        patch.putObject("metadata").put("uid", cluster.getMetadata().getUid()).set("annotations", annotations);
        return annotations.isEmpty() ? Optional.empty() : Optional.of(patch);
    }
}
