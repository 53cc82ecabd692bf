package io.hostplane.hostedcluster.addon.scheduling.serving;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Taint;
import io.hostplane.api.Metadata;
import io.hostplane.api.RequestServing;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.cache.Watched;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A request-serving node. A label that it lacks is the empty string.
 *
 * @param pair the label value that it shares with its partner nodes in another zone
 * @param cluster the {@code namespace/name} of the HostedCluster that has it
 * @param taken whether any cluster has it, even one that its labels do not name in full
 * @param ready whether pods can start there
 */
public record ServingNode(
        Node node, String zone, String pair, String size, String cluster, boolean taken, boolean ready) {
    public static final String PAIR = "osd-fleet-manager.openshift.io/paired-nodes";
    public static final String SIZE = Metadata.GROUP + "/cluster-size";
    static final String ZONE = "topology.kubernetes.io/zone";
    static final String CLUSTER_NAME = Metadata.GROUP + "/cluster-name";
    static final String CLUSTER_NAMESPACE = Metadata.GROUP + "/cluster-namespace";

    public static ServingNode of(Node node) {
        UnaryOperator<String> label = name -> Metadata.label(node, name).orElse("");
        boolean taken = !label.apply(RequestServing.CLUSTER).isEmpty();
        boolean named = taken
                && !label.apply(CLUSTER_NAMESPACE).isEmpty()
                && !label.apply(CLUSTER_NAME).isEmpty();
        return new ServingNode(
                node,
                label.apply(ZONE),
                label.apply(PAIR),
                label.apply(SIZE),
                named ? label.apply(CLUSTER_NAMESPACE) + "/" + label.apply(CLUSTER_NAME) : "",
                taken,
                !Boolean.TRUE.equals(node.getSpec().getUnschedulable())
                        && node.getStatus().getConditions().stream()
                                .anyMatch(condition -> condition.getType().equals("Ready")
                                        && condition.getStatus().equals("True")));
    }

    /** A controller that calls {@link #all} must register this event source. It ignores heartbeats. */
    public static <P extends HasMetadata> EventSource<?, P> eventSource(EventSourceContext<P> context) {
        return new Watched<>(context, Node.class, context.getClient().nodes().withLabel(RequestServing.NODE))
                .by(node -> List.of(
                        node.getMetadata().getLabels(), node.getSpec(), node.isMarkedForDeletion(), of(node).ready()));
    }

    /** Returns the nodes that are not being deleted, sorted by name. */
    public static List<ServingNode> all(Context<?> context) {
        return Watched.all(context, Node.class).stream()
                .filter(node -> !node.isMarkedForDeletion())
                .map(ServingNode::of)
                .toList();
    }

    public String name() {
        return node.getMetadata().getName();
    }

    /** Returns the merge patch that dedicates the node to the cluster, or empty if it is dedicated already. */
    Optional<Map<String, Object>> dedication(HostedCluster owner) {
        String value = Names.controlPlaneNamespace(owner);
        Taint taint = new Taint("NoSchedule", RequestServing.CLUSTER, null, value);
        List<Taint> taints = node.getSpec().getTaints();
        if (taken && taints.contains(taint)) {
            return Optional.empty();
        }
        Map<String, String> labels = Map.of(
                RequestServing.CLUSTER,
                value,
                CLUSTER_NAMESPACE,
                owner.getMetadata().getNamespace(),
                CLUSTER_NAME,
                owner.getMetadata().getName());
        List<Taint> wanted = new ArrayList<>(taints);
        wanted.removeIf(other -> other.getKey().equals(taint.getKey()));
        wanted.add(taint);
        return Optional.of(Map.of("metadata", Map.of("labels", labels), "spec", Map.of("taints", wanted)));
    }
}
