package io.hostplane.hostedcluster.addon.scheduling.serving.machines;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.hostplane.api.Metadata;
import io.hostplane.api.RequestServing;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.addon.scheduling.serving.Claim;
import io.hostplane.hostedcluster.addon.scheduling.serving.ServingNode;
import io.hostplane.hostedcluster.addon.scheduling.sizing.Sizes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides which request-serving nodes are no longer needed. */
final class ScaleDown {
    /** A node, and the time from which it may go. */
    record Surplus(ServingNode node, Instant from) {}

    private ScaleDown() {}

    /** Returns the nodes of deleted clusters, and the unused nodes of the same pairs. */
    static List<ServingNode> abandoned(List<ServingNode> nodes, List<Claim> claims, Predicate<String> hasGone) {
        Set<String> pairs = nodes.stream()
                .filter(node -> hasGone.test(node.cluster()))
                .map(ServingNode::pair)
                .collect(toCollection(HashSet::new));
        claims.stream()
                .filter(claim -> !hasGone.test(claim.cluster()))
                .map(Claim::pair)
                .forEach(pairs::remove);
        pairs.remove("");
        return nodes.stream()
                .filter(node -> node.taken()
                        ? hasGone.test(node.cluster())
                        : pairs.contains(node.pair()) && !node.size().isEmpty())
                .toList();
    }

    /** The nodes of a cluster's pair that are neither of its size nor of the one that it still runs on. */
    static List<Surplus> outgrown(HostedCluster cluster, List<ServingNode> nodes, Duration delay) {
        String key = Metadata.key(cluster);
        Set<String> sizes = Stream.concat(
                        Metadata.label(cluster, Sizes.LABEL).stream(),
                        Metadata.annotation(cluster, RequestServing.NODE_SELECTOR).stream()
                                .flatMap(selector ->
                                        Stream.of(selector.replace(" ", "").split(",", -1)))
                                .filter(label -> label.startsWith(ServingNode.SIZE + "="))
                                .map(label -> label.substring(ServingNode.SIZE.length() + 1)))
                .collect(toSet());
        Set<String> pairs = nodes.stream()
                .filter(node -> node.cluster().equals(key)
                        && sizes.contains(node.size())
                        && !node.pair().isEmpty())
                .map(ServingNode::pair)
                .collect(toSet());
        return nodes.stream()
                .filter(node -> pairs.contains(node.pair())
                        && (!node.taken() || node.cluster().equals(key)))
                .filter(node -> !node.size().isEmpty() && !sizes.contains(node.size()))
                .map(node -> new Surplus(
                        node,
                        Instant.parse(node.node().getMetadata().getCreationTimestamp())
                                .plus(delay)))
                .toList();
    }
}
