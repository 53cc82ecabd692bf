package io.hostplane.hostedcluster.addon.scheduling.serving;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.RequestServing;
import io.hostplane.api.scheduling.SizeClass;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.addon.scheduling.sizing.SizeEffects;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The nodes that a cluster has, or is to take.
 *
 * @param size empty without sizing
 * @param pair absent while no pair is free. The empty string stands for nodes without a pair label, which need no claim.
 * @param nodes at most two, of different zones
 */
record Assignment(HostedCluster cluster, Optional<SizeClass> size, Optional<String> pair, List<ServingNode> nodes) {
    static final int NODES = 2;

    private static final String MEMORY_LIMIT = Metadata.GROUP + "/request-serving-gomemlimit";
    private static final String SUBNETS = Metadata.GROUP + "/request-serving-subnets";

    /** Returns whether both nodes are there and ready. */
    boolean isReady() {
        return nodes.size() == NODES && nodes.stream().allMatch(ServingNode::ready);
    }

    /** Returns the annotations that move the cluster onto the nodes. A node's memory-limit label overrides the size's limit. */
    Map<String, String> annotations() {
        Map<String, String> annotations =
                new TreeMap<>(size.map(SizeEffects::of).orElse(Map.of()));
        annotations.put(RequestServing.SCHEDULED, "true");
        label(MEMORY_LIMIT).ifPresent(limit -> annotations.put(ControlPlaneOptions.MEMORY_LIMIT, limit));
        // A label's value may have no comma.
        label(SUBNETS)
                .ifPresent(subnets ->
                        annotations.put(Metadata.GROUP + "/aws-load-balancer-subnets", subnets.replace('.', ',')));
        size.ifPresentOrElse(
                known -> annotations.put(RequestServing.NODE_SELECTOR, ServingNode.SIZE + "=" + known.name()),
                () -> label(ServingNode.PAIR)
                        .ifPresent(name -> annotations.put(
                                Metadata.GROUP + "/aws-load-balancer-target-node-labels",
                                ServingNode.PAIR + "=" + name)));
        return annotations;
    }

    Verdict verdict(String type) {
        String names = nodes.stream().map(ServingNode::name).sorted().collect(joining(" and "));
        if (nodes.size() == NODES) {
            return isReady()
                    ? Verdict.neutral(type, true, Reasons.AS_EXPECTED, "Its nodes are %s.".formatted(names))
                    : Verdict.neutral(
                            type,
                            false,
                            "NodesNotReady",
                            "Waiting for %s to be ready and not cordoned.".formatted(names));
        }
        String labels = Stream.of(
                        Optional.of(RequestServing.NODE + "=true"),
                        size.map(known -> ServingNode.SIZE + "=" + known.name()),
                        Optional.of(pair.filter(name -> !name.isEmpty())
                                .map(name -> ServingNode.PAIR + "=" + name)
                                .orElse("one value of " + ServingNode.PAIR)))
                .flatMap(Optional::stream)
                .collect(joining(", "));
        return Verdict.neutral(
                type,
                false,
                "WaitingForNodes",
                "Waiting for %d ready nodes, in different zones, that no other cluster has. They need the labels %s. It has %s."
                        .formatted(NODES, labels, nodes.isEmpty() ? "none" : names));
    }

    private Optional<String> label(String name) {
        return nodes.stream()
                .flatMap(node -> Metadata.label(node.node(), name).stream())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
