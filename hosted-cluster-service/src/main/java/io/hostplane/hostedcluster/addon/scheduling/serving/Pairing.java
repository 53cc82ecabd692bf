package io.hostplane.hostedcluster.addon.scheduling.serving;

import static java.util.stream.Collectors.groupingBy;

import io.hostplane.api.Metadata;
import io.hostplane.api.scheduling.SizeClass;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Decides which cluster gets which nodes, one cluster after the other. No pair and no node is given twice. */
final class Pairing {
    private final SortedMap<String, List<ServingNode>> nodesByPair;
    private final List<ServingNode> nodes;
    private final List<Claim> claims;
    private final SortedSet<String> takenPairs = new TreeSet<>();
    private final Set<String> givenPairs = new HashSet<>();
    private final Set<String> givenNodes = new HashSet<>();

    Pairing(List<ServingNode> nodes, List<Claim> claims) {
        this.nodes = nodes;
        this.claims = claims;
        this.nodesByPair = nodes.stream().collect(groupingBy(ServingNode::pair, TreeMap::new, Collectors.toList()));
        claims.forEach(claim -> takenPairs.add(claim.pair()));
        // A node that a deleted cluster has used is never given to another.
        nodes.stream().filter(ServingNode::taken).forEach(node -> takenPairs.add(node.pair()));
        takenPairs.remove("");
    }

    Assignment assign(HostedCluster cluster, Optional<SizeClass> size) {
        String key = Metadata.key(cluster);
        Optional<String> pair = held(key)
                .or(() -> nodesByPair.keySet().stream()
                        .filter(name -> !takenPairs.contains(name) && (size.isEmpty() || !name.isEmpty()))
                        .filter(name -> pick(name, key, size).stream()
                                        .filter(ServingNode::ready)
                                        .count()
                                == Assignment.NODES)
                        .findFirst());
        List<ServingNode> picked = pair.map(name -> pick(name, key, size)).orElse(List.of());
        pair.filter(name -> !name.isEmpty()).ifPresent(name -> {
            takenPairs.add(name);
            givenPairs.add(name);
        });
        picked.forEach(node -> givenNodes.add(node.name()));
        return new Assignment(cluster, size, pair, picked);
    }

    /** Returns the pairs that clusters hold, including those assigned so far. */
    List<String> takenPairs() {
        return List.copyOf(takenPairs);
    }

    /** Returns the cluster's pair. HyperShift or a restore can leave labelled nodes without a claim; another cluster's claim wins then. */
    private Optional<String> held(String cluster) {
        return claims.stream()
                .filter(claim -> claim.cluster().equals(cluster))
                .map(Claim::pair)
                .findFirst()
                .or(() -> nodes.stream()
                        .filter(node -> node.cluster().equals(cluster))
                        .map(ServingNode::pair)
                        .filter(pair -> !givenPairs.contains(pair)
                                && claims.stream()
                                        .noneMatch(claim -> claim.pair().equals(pair)))
                        .findFirst());
    }

    /** Prefers the cluster's own nodes, and then ready ones. */
    private List<ServingNode> pick(String pair, String cluster, Optional<SizeClass> size) {
        Set<String> zones = new HashSet<>();
        return nodesByPair.getOrDefault(pair, List.of()).stream()
                .filter(node -> node.taken() ? node.cluster().equals(cluster) : !givenNodes.contains(node.name()))
                .filter(node -> !node.zone().isEmpty()
                        && size.map(known -> known.name().equals(node.size())).orElse(true))
                .sorted(Comparator.<ServingNode, Boolean>comparing(node -> !node.taken())
                        .thenComparing(node -> !node.ready()))
                .filter(node -> zones.add(node.zone()))
                .limit(Assignment.NODES)
                .toList();
    }
}
