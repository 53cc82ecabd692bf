package io.hostplane.hostedcluster.nodepool;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.status.UnknownAnnotations;
import io.hostplane.hostedcluster.flavour.PoolFlavour;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.nodepool.machine.AutoRepair;
import io.hostplane.hostedcluster.nodepool.machine.MachineReport;
import io.hostplane.hostedcluster.platform.Platforms;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The status of a pool, from what one pass saw.
 *
 * @param boot empty while the spec gives none
 * @param held whether new machines still get an earlier version, since this one's payload is not built
 * @param token the Secret of the last good version
 * @param machines empty unless Cluster API makes the pool's machines
 * @param found the conditions that the steps of the pass gave
 */
record PoolReport(
        PoolInput input,
        PoolFlavour flavour,
        Optional<BootConfig> boot,
        boolean held,
        Optional<Secret> token,
        Optional<MachineReport> machines,
        CountedNodes nodes,
        List<Verdict> found,
        Optional<Problem> problem) {
    /** A node says what it likes of its version, and the CRD must take the status. */
    private static final Pattern VERSION = Pattern.compile("v?\\d{1,4}\\.\\d{1,4}\\.\\d{1,4}[-+.\\w]{0,40}");

    private static final int MAX_VERSIONS = 100;

    static Optional<String> lastVersion(NodePool pool) {
        return Optional.ofNullable(pool.getStatus()).map(NodePoolStatus::version);
    }

    /** An upgrade in place boots no machine, so there an earlier version's mark stands. */
    static boolean hasReached(PoolInput input, Optional<Secret> token) {
        return token.flatMap(it -> Metadata.annotation(it, BootNames.REACHED)).isPresent()
                || (input.isInPlace()
                        && conditions(input.pool())
                                .anyMatch(it -> it.type().equals(PoolConditions.REACHED_IGNITION)
                                        && it.status().equals("True")));
    }

    /** The status as it is, with other conditions. */
    static NodePoolStatus withConditions(NodePool pool, List<Condition> conditions) {
        NodePoolStatus last = requireNonNullElse(pool.getStatus(), new NodePoolStatus(List.of(), 0, null));
        return new NodePoolStatus(
                conditions.stream().map(NodePoolStatus.PoolCondition::of).toList(),
                requireNonNullElse(last.replicas(), 0),
                last.version(),
                last.nodesInfo(),
                last.platform());
    }

    PoolRollout rollout() {
        return new PoolRollout(input, boot, held, token, machines, nodes);
    }

    List<Verdict> verdicts() {
        Map<String, Verdict> byType = new LinkedHashMap<>();
        Consumer<Verdict> add = verdict -> byType.put(verdict.type(), verdict);
        Stream.of(ready(), autoscaling(), autoRepair(), payload(), reached()).forEach(add);
        boot.ifPresent(it -> rollout().updating(it).forEach(add));
        machines.ifPresent(it -> it.verdicts().forEach(add));
        if (nodes.areCounted() && (machines.isEmpty() || nodes.withoutNetwork() > 0)) {
            add.accept(nodes.healthy());
        }
        found.forEach(add);
        UnknownAnnotations.verdict(input.pool()).ifPresent(add);
        return List.copyOf(byType.values());
    }

    NodePoolStatus status(List<Condition> conditions) {
        Optional<String> version = rollout().version();
        List<NodePoolStatus.NodeVersion> versions =
                nodes
                        .versions()
                        .or(() -> machines.map(it -> it.versions(version.orElse(""))))
                        .orElse(List.of())
                        .stream()
                        .filter(it -> VERSION.matcher(it.kubeletVersion()).matches()
                                && VERSION.matcher(it.ocpVersion()).matches())
                        .sorted(Comparator.comparing(NodePoolStatus.NodeVersion::ocpVersion)
                                .thenComparing(NodePoolStatus.NodeVersion::kubeletVersion))
                        .limit(MAX_VERSIONS)
                        .toList();
        NodePoolStatus last = withConditions(input.pool(), conditions);
        return new NodePoolStatus(
                last.conditions(),
                Math.max(nodes.ready(), machines.map(MachineReport::available).orElse(0)),
                version.orElse(null),
                versions.isEmpty() ? null : new NodePoolStatus.Nodes(versions),
                last.platform());
    }

    /** Its message is the one that {@code kubectl get} shows, so it carries the cause wherever that lies. */
    private Verdict ready() {
        Verdict observed = machines.map(MachineReport::ready).orElseGet(() -> nodes.readyByHand(input));
        Stream<Verdict> others = found.stream()
                .filter(it -> List.of(PoolConditions.SUPPORTED_SKEW, ConditionTypes.PAYLOAD_APIS_SERVED)
                        .contains(it.type()));
        Optional<Problem> cause = problem.or(() -> Stream.concat(Stream.of(payload()), others)
                .filter(it -> it.tone() == Verdict.Tone.BAD)
                .findFirst()
                .map(it -> new Problem(it.reason(), it.message())));
        if (cause.isEmpty()) {
            return observed;
        }
        // Nodes that run are ready, whatever has become of the spec.
        boolean running = observed.status().equals("True")
                && (nodes.ready() > 0
                        || machines.filter(it -> it.available() > 0).isPresent());
        return running
                ? Verdict.neutral(
                        PoolConditions.READY,
                        true,
                        Reasons.AS_EXPECTED,
                        observed.message() + " " + cause.get().message())
                : Verdict.neutral(
                        PoolConditions.READY,
                        false,
                        ConditionChecks.failed(PoolConditions.READY, cause.get())
                                .reason(),
                        cause.get().message());
    }

    private Verdict autoscaling() {
        NodePoolSpec.AutoScaling bounds = input.spec().autoScaling();
        if (bounds == null) {
            return Verdict.neutral(
                    PoolConditions.AUTOSCALING, false, Reasons.AS_EXPECTED, "spec.autoScaling is not set.");
        }
        if (!Platforms.of(input).makesMachines()) {
            return Verdict.neutral(
                    PoolConditions.AUTOSCALING,
                    false,
                    Reasons.FIELDS_IGNORED,
                    "spec.autoScaling has no effect on a platform that makes no machines.");
        }
        return Verdict.neutral(
                PoolConditions.AUTOSCALING,
                true,
                Reasons.AS_EXPECTED,
                "Maximum nodes: %d, minimum nodes: %d.%s%s"
                        .formatted(
                                bounds.max(),
                                bounds.min(),
                                bounds.min() == 0
                                        ? " One is kept until the machine template reports its capacity."
                                        : "",
                                flavour.hasAutoscaler()
                                        ? ""
                                        : " The pool scales only if you run a cluster autoscaler for it."));
    }

    /** Unless the pass has found better. */
    private Verdict autoRepair() {
        return AutoRepair.observed(
                input.spec().management().autoRepair(),
                machines.flatMap(MachineReport::healthCheck).isPresent());
    }

    private Verdict payload() {
        String type = PoolConditions.VALID_PAYLOAD;
        String message =
                token.flatMap(it -> Secrets.text(it, BootNames.MESSAGE_KEY)).orElse("");
        return token.flatMap(it -> Secrets.text(it, BootNames.REASON_KEY))
                .filter(reason -> reason.matches("[A-Za-z]{1,100}"))
                .map(reason -> reason.equals(Reasons.AS_EXPECTED)
                        ? Verdict.good(type, true, "The payload is built.")
                        : ConditionChecks.failed(type, new Problem(reason, message)))
                .orElseGet(() -> Verdict.unknown(type, "The Ignition server has not built the payload yet."));
    }

    private Verdict reached() {
        String type = PoolConditions.REACHED_IGNITION;
        return hasReached(input, token)
                ? Verdict.neutral(type, true, Reasons.AS_EXPECTED, "A machine has fetched its payload.")
                : Verdict.neutral(
                        type,
                        false,
                        token.isPresent() ? Reasons.IGNITION_NOT_REACHED : Reasons.NOT_FOUND,
                        "No machine has fetched this version's payload.");
    }

    private static Stream<NodePoolStatus.PoolCondition> conditions(NodePool pool) {
        return Optional.ofNullable(pool.getStatus()).map(NodePoolStatus::conditions).orElse(List.of()).stream();
    }
}
