package io.hostplane.hostedcluster.addon.scheduling.serving.machines;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.fabric8.kubernetes.api.model.Pod;
import io.hostplane.api.RequestServing;
import io.hostplane.hostedcluster.addon.scheduling.serving.Claim;
import io.hostplane.hostedcluster.addon.scheduling.serving.MachineApi.MachineSet;
import io.hostplane.hostedcluster.addon.scheduling.serving.ServingNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Decides which request-serving MachineSets must bring their node, for the placeholders that are pending. */
final class ScaleUp {
    /**
     * The pods of one placeholder.
     *
     * @param pair where one of them runs or must run; empty if any will do
     */
    private record Group(String size, String pair, int pods, boolean pending) {}

    private ScaleUp() {}

    /** Returns the same sets until their nodes exist, so repeated reconciliations do not add more. */
    static List<MachineSet> of(
            List<Pod> placeholders, List<MachineSet> sets, List<ServingNode> nodes, List<Claim> claims) {
        List<Group> groups = placeholders.stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .collect(groupingBy(
                        pod -> new TreeMap<>(pod.getMetadata().getLabels()).toString(),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(pods -> group(pods, nodes))
                .toList();
        SortedMap<String, List<MachineSet>> setsByPair = sets.stream()
                .filter(set -> set.nodeLabel(RequestServing.NODE).equals("true")
                        && !set.nodeLabel(ServingNode.PAIR).isEmpty())
                .collect(groupingBy(set -> set.nodeLabel(ServingNode.PAIR), TreeMap::new, Collectors.toList()));
        Set<String> taken = new HashSet<>();
        claims.forEach(claim -> taken.add(claim.pair()));
        nodes.stream().filter(ServingNode::taken).forEach(node -> taken.add(node.pair()));
        groups.forEach(group -> taken.add(group.pair()));

        List<MachineSet> wanted = new ArrayList<>();
        for (Group group : groups) {
            // A lone pod without a pair belongs to a Deployment that is being replaced.
            if (!group.pending() || (group.pair().isEmpty() && group.pods() < 2)) {
                continue;
            }
            Function<String, List<MachineSet>> ofSize = pair -> setsByPair.getOrDefault(pair, List.of()).stream()
                    .filter(set -> set.nodeLabel(ServingNode.SIZE).equals(group.size()))
                    .toList();
            Optional<String> chosen = Optional.of(group.pair())
                    .filter(pair -> !pair.isEmpty())
                    .or(() -> setsByPair.keySet().stream()
                            .filter(pair ->
                                    !taken.contains(pair) && ofSize.apply(pair).size() >= 2)
                            // Prefer a pair that is already scaling up for this size, and avoid one that runs for
                            // another size.
                            .min(Comparator.<String, Long>comparing(pair -> -running(ofSize.apply(pair)))
                                    .thenComparing(pair -> running(setsByPair.getOrDefault(pair, List.of())))));
            chosen.ifPresent(pair -> {
                taken.add(pair);
                wanted.addAll(ofSize.apply(pair));
            });
        }
        return wanted.stream().filter(set -> set.replicas() == 0).distinct().toList();
    }

    private static Group group(List<Pod> pods, List<ServingNode> nodes) {
        Map<String, String> selector = pods.get(0).getSpec().getNodeSelector();
        String pair = nodes.stream()
                .filter(node -> pods.stream()
                        .anyMatch(pod -> node.name().equals(pod.getSpec().getNodeName())))
                .map(ServingNode::pair)
                .findFirst()
                .orElse(selector.getOrDefault(ServingNode.PAIR, ""));
        return new Group(
                selector.getOrDefault(ServingNode.SIZE, ""),
                pair,
                pods.size(),
                pods.stream()
                        .anyMatch(pod -> requireNonNullElse(pod.getSpec().getNodeName(), "")
                                .isEmpty()));
    }

    private static long running(List<MachineSet> sets) {
        return sets.stream().filter(set -> set.replicas() > 0).count();
    }
}
