package io.hostplane.guestconfig.node;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.PoolNodes;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.remote.Json;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.pki.Sha256;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each Node its pool's labels and taints, and counts the pools' Nodes. */
public final class Membership {
    public static final ResourceGroup GROUP = new ResourceGroup("nodes", Membership::plan);

    /** The field of the control plane's status that holds the number of Nodes. */
    public static final String NODE_COUNT = "nodeCount";

    /** No kubelet can set or change a label with this prefix. */
    static final String RESTRICTED = "node-restriction.kubernetes.io/hostplane-";

    /**
     * This annotation lists the label keys and taints that came from the pool, so that they can be removed when the
     * pool drops them.
     */
    static final String GIVEN = "hostplane.io/from-pool";

    /** This restricted label names the pool, so that a node cannot move itself into another pool and get its labels. */
    private static final String POOL = RESTRICTED + "pool";

    /**
     * This restricted label holds the annotation's hash. Without it, a node could edit the annotation to have any label
     * or taint removed.
     */
    private static final String SEAL = RESTRICTED + "seal";

    private static final int MAX_VERSIONS = 100;

    private Membership() {}

    private static void plan(Inputs inputs, Plan plan) {
        List<GuestNode> nodes = inputs.guest(new GuestNode.All());
        plan.add(new Plan.Report(NODE_COUNT, (long) nodes.size()));
        Map<String, PoolRecord> pools =
                inputs.controlPlaneObjects().pools().stream().collect(toMap(PoolRecord::name, pool -> pool));
        if (pools.isEmpty()) {
            if (!nodes.isEmpty()) {
                publish(inputs, plan, Map.of(PoolNodes.NO_POOL, nodes));
            }
            return;
        }
        Map<String, String> joinedBy = new HashMap<>();
        inputs.guest(new NodeRequest.All()).stream()
                .sorted(Comparator.comparing(NodeRequest::created))
                .forEach(request ->
                        request.pool().ifPresent(pool -> request.node().ifPresent(node -> joinedBy.put(node, pool))));

        Map<String, List<GuestNode>> members = new TreeMap<>();
        for (GuestNode node : nodes) {
            // Certificate requests are deleted after an hour, so the label that the node set itself is the last resort.
            Optional<PoolRecord> own = Stream.of(
                            node.labels().get(POOL),
                            joinedBy.get(node.name()),
                            node.labels().get(BootNames.NODE_POOL))
                    .filter(pools::containsKey)
                    .findFirst()
                    .map(pools::get);
            members.computeIfAbsent(own.map(PoolRecord::name).orElse(PoolNodes.NO_POOL), unused -> new ArrayList<>())
                    .add(node);
            own.filter(pool -> !isAsWanted(node, pool))
                    .ifPresent(pool -> plan.add(
                            new Plan.Edit(GuestNode.KIND.named(node.name()), "", live -> changes(live, pool))));
        }
        publish(inputs, plan, members);
    }

    private static void publish(Inputs inputs, Plan plan, Map<String, List<GuestNode>> members) {
        Map<String, List<PoolNodes.Count>> counts = new TreeMap<>();
        members.forEach((pool, own) -> counts.put(pool, count(own)));
        plan.addFirst(new Plan.Publish(
                new PoolNodes(counts).toConfigMap(inputs.controlPlaneObjects().namespace())));
    }

    /** Formats a taint as kubectl does. */
    static String spell(JsonNode taint) {
        return taint.path("key").asText() + "=" + taint.path("value").asText("") + ":"
                + taint.path("effect").asText();
    }

    private static boolean isAsWanted(GuestNode node, PoolRecord pool) {
        return node.given().equals(given(pool))
                && node.labels().entrySet().containsAll(labels(pool).entrySet());
    }

    /**
     * The patch for a Node. Labels are enforced. A taint is set only once, since an agent on the node may be meant to
     * remove it.
     */
    private static ObjectNode changes(JsonNode live, PoolRecord pool) {
        GuestNode node = GuestNode.of(live);
        Set<String> before = seal(node.given()).equals(node.labels().get(SEAL))
                ? Set.copyOf(List.of(node.given().split(",", -1)))
                : Set.of();
        ObjectNode changes = MergePatch.annotation(GIVEN, given(pool));
        ObjectNode labels = changes.withObject("/metadata/labels");
        before.stream().filter(node.labels()::containsKey).forEach(labels::putNull);
        labels(pool).forEach(labels::put);

        List<JsonNode> wanted = pool.taints().stream().map(Json::tree).toList();
        List<JsonNode> added =
                wanted.stream().filter(taint -> !before.contains(spell(taint))).toList();
        Set<String> dropped = new HashSet<>(before);
        wanted.forEach(taint -> dropped.remove(spell(taint)));
        ArrayNode taints = changes.withArray("/spec/taints");
        live.at("/spec/taints")
                .valueStream()
                .filter(taint -> !dropped.contains(spell(taint))
                        && added.stream()
                                .noneMatch(other -> other.path("key").equals(taint.path("key"))
                                        && other.path("effect").equals(taint.path("effect"))))
                .forEach(taints::add);
        taints.addAll(added);
        return changes;
    }

    private static Map<String, String> labels(PoolRecord pool) {
        Map<String, String> labels = new TreeMap<>(pool.labels());
        labels.putAll(Map.of(BootNames.NODE_POOL, pool.name(), POOL, pool.name(), SEAL, seal(given(pool))));
        return labels;
    }

    private static String given(PoolRecord pool) {
        return Stream.concat(
                        pool.labels().keySet().stream(),
                        pool.taints().stream().map(Json::tree).map(Membership::spell))
                .sorted()
                .collect(joining(","));
    }

    private static String seal(String given) {
        return Sha256.of(given).substring(0, 32);
    }

    static List<PoolNodes.Count> count(List<GuestNode> nodes) {
        return nodes.stream()
                .collect(Collectors.groupingBy(
                        GuestNode::kubeletVersion, TreeMap::new, Collectors.partitioningBy(GuestNode::ready)))
                .entrySet()
                .stream()
                .limit(MAX_VERSIONS)
                .map(entry -> new PoolNodes.Count(
                        entry.getKey(),
                        entry.getValue().getOrDefault(true, List.of()).size(),
                        entry.getValue().getOrDefault(false, List.of()).size(),
                        (int) entry.getValue().getOrDefault(false, List.of()).stream()
                                .filter(GuestNode::withoutNetwork)
                                .count()))
                .toList();
    }
}
