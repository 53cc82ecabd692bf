package io.hostplane.hostedcluster.nodepool.machine;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.api.Metadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What Cluster API says of a pool.
 *
 * @param group its MachineDeployment or MachineSet
 */
public record MachineReport(
        PoolInput input,
        Optional<ExternalResource> group,
        Optional<ExternalResource> healthCheck,
        List<ExternalResource> machines) {
    private static final int NAMED = 5;
    private static final String IN_PLACE = Metadata.GROUP + "/nodePoolUpgradeInProgress";

    public Optional<Integer> wanted() {
        return group.map(it -> it.spec().path("replicas").asInt());
    }

    public int available() {
        return group.map(CapiStatus::available).orElse(0);
    }

    /** The machine template that new machines get. */
    public Optional<String> template() {
        return group.map(
                it -> it.spec().at("/template/spec/infrastructureRef/name").asText());
    }

    /** Returns whether every machine has this hash and the current template, and is available. */
    public boolean isAt(String hash) {
        return group.filter(it -> PoolMachines.userData(it.spec().at("/template/spec"))
                        .equals(BootNames.userDataSecret(input.name(), hash)))
                .filter(it -> input.isInPlace()
                        ? Metadata.annotation(it, BootNames.CURRENT_HASH).equals(Optional.of(hash))
                        : CapiStatus.isRolledOut(it))
                .isPresent();
    }

    /** Returns why OpenShift's in-place upgrader has given up, if it has. */
    public Optional<String> inPlaceFailure() {
        return group.flatMap(it -> Metadata.annotation(it, IN_PLACE + "False"));
    }

    public Optional<String> inPlaceProgress() {
        return group.flatMap(it -> Metadata.annotation(it, IN_PLACE + "True"));
    }

    public Verdict ready() {
        if (group.isEmpty()) {
            return Verdict.neutral(PoolConditions.READY, false, Reasons.NOT_FOUND, "No machines are asked for yet.");
        }
        Optional<JsonNode> obstacle = Stream.of(
                        healthCheck.flatMap(it -> CapiStatus.condition(it, "RemediationAllowed")),
                        CapiStatus.summary(group.get()))
                .flatMap(Optional::stream)
                .filter(it -> it.path("status").asText().equals("False"))
                .findFirst();
        if (obstacle.isPresent()) {
            return Verdict.neutral(
                    PoolConditions.READY,
                    false,
                    reason(obstacle.get()),
                    obstacle.get().path("message").asText());
        }
        int wanted = group.get().spec().path("replicas").asInt();
        boolean ready = CapiStatus.summary(group.get())
                        .filter(it -> it.path("status").asText().equals("True"))
                        .isPresent()
                || available() >= wanted;
        return Verdict.neutral(
                PoolConditions.READY,
                ready,
                ready ? Reasons.AS_EXPECTED : Reasons.WAITING_FOR_AVAILABLE,
                "%d of %d machines are available.".formatted(available(), wanted));
    }

    public List<Verdict> verdicts() {
        List<Verdict> verdicts = new ArrayList<>(List.of(
                ofAll(
                        PoolConditions.ALL_MACHINES_READY,
                        "ready",
                        "WaitingForInfrastructure",
                        "Ready",
                        "InfrastructureReady"),
                ofAll(PoolConditions.ALL_NODES_HEALTHY, "healthy", "WaitingForNodeRef", "NodeHealthy", "NodeHealthy")));
        List<Cidr> pods = input.cluster().getSpec().networking().clusterNetwork().stream()
                .flatMap(range -> Cidr.parse(range.cidr()).stream())
                .toList();
        List<String> conflicts = machines.stream()
                .filter(machine -> liesIn(machine, pods))
                .map(machine -> machine.getMetadata().getName())
                .toList();
        if (!conflicts.isEmpty()) {
            verdicts.add(Verdict.bad(
                    PoolConditions.NETWORK_CONFLICT,
                    true,
                    Problem.invalid(
                            "These machines have their addresses in the cluster's spec.networking.clusterNetwork: %s. Put them in another subnet."
                                    .formatted(firstFew(conflicts, ", ")))));
        }
        return verdicts;
    }

    /** The machines that have a node, by version. */
    public List<NodePoolStatus.NodeVersion> versions(String otherwise) {
        Map<List<String>, List<ExternalResource>> byVersion = machines.stream()
                .filter(machine ->
                        machine.status().at("/nodeInfo/kubeletVersion").isTextual())
                .collect(Collectors.groupingBy(machine -> List.of(
                        Metadata.annotation(machine, MachineGroup.VERSION).orElse(otherwise),
                        machine.status().at("/nodeInfo/kubeletVersion").asText())));
        return byVersion.entrySet().stream()
                .map(entry -> {
                    int healthy = (int) entry.getValue().stream()
                            .filter(machine -> CapiStatus.holds(machine, "NodeHealthy"))
                            .count();
                    return new NodePoolStatus.NodeVersion(
                            entry.getKey().get(0),
                            entry.getKey().get(1),
                            healthy,
                            entry.getValue().size() - healthy);
                })
                .toList();
    }

    /** Sums up one condition of all machines. A machine's {@code detail} condition is quoted if it fails too, since it says more. */
    private Verdict ofAll(String type, String adjective, String defaultReason, String summary, String detail) {
        if (machines.isEmpty()) {
            boolean noneWanted =
                    group.filter(it -> it.spec().path("replicas").asInt() == 0).isPresent();
            return Verdict.neutral(
                    type,
                    false,
                    noneWanted ? Reasons.AS_EXPECTED : Reasons.NOT_FOUND,
                    noneWanted ? "The pool is set to no replicas." : "There are no Machines yet.");
        }
        Set<String> reasons = new TreeSet<>();
        List<String> complaints = new ArrayList<>();
        machines.stream().filter(machine -> !CapiStatus.holds(machine, summary)).forEach(machine -> {
            Optional<JsonNode> cause = CapiStatus.holds(machine, detail)
                    ? CapiStatus.condition(machine, summary)
                    : CapiStatus.condition(machine, detail).or(() -> CapiStatus.condition(machine, summary));
            String reason = cause.map(MachineReport::reason).orElse(defaultReason);
            reasons.add(reason);
            complaints.add("Machine %s: %s. %s"
                    .formatted(
                            machine.getMetadata().getName(),
                            reason,
                            cause.map(it -> it.path("message").asText()).orElse(""))
                    .strip());
        });
        return complaints.isEmpty()
                ? Verdict.neutral(type, true, Reasons.AS_EXPECTED, "All are %s.".formatted(adjective))
                : Verdict.neutral(
                        type,
                        false,
                        reasons.stream().limit(NAMED).collect(joining(",")),
                        "%d of %d are not %s. %s"
                                .formatted(complaints.size(), machines.size(), adjective, firstFew(complaints, " ")));
    }

    /** A machine reports its pod-network interface too, so it is in conflict only if it has no other address. */
    private static boolean liesIn(ExternalResource machine, List<Cidr> ranges) {
        List<Host> addresses = machine.status()
                .path("addresses")
                .valueStream()
                .filter(address -> address.path("type").asText().endsWith("IP"))
                .flatMap(address -> Host.parse(address.path("address").asText()).stream())
                .filter(Host::isRoutable)
                .toList();
        return !addresses.isEmpty()
                && addresses.stream().allMatch(address -> ranges.stream().anyMatch(range -> range.contains(address)));
    }

    /** Cluster API adds to a reason, as in {@code Failed @ Machine/a}. */
    private static String reason(JsonNode condition) {
        String word = condition.path("reason").asText().replaceFirst("(?s)\\W.*", "");
        return word.isEmpty() || word.length() > 100 ? Reasons.STATUS_UNKNOWN : word;
    }

    private static String firstFew(List<String> texts, String separator) {
        return texts.stream().limit(NAMED).collect(joining(separator))
                + (texts.size() > NAMED ? " (and %d more)".formatted(texts.size() - NAMED) : "");
    }
}
