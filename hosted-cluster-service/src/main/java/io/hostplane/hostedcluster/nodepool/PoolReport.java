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
 * Computes a pool's status from what one reconciliation has observed.
 *
 * @param boot empty if no boot configuration could be built from the spec
 * @param held whether new machines still get an earlier configuration, because the new Ignition payload is not built yet
 * @param token the token Secret of the last valid configuration
 * @param machines empty unless Cluster API makes the pool's machines
 * @param found the conditions that the reconciliation's checks have produced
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
    /** A node can report any text as its version, and the status must still pass the CRD's validation. */
    private static final Pattern VERSION = Pattern.compile("v?\\d{1,4}\\.\\d{1,4}\\.\\d{1,4}[-+.\\w]{0,40}");

    private static final int MAX_VERSIONS = 100;

    static Optional<String> lastVersion(NodePool pool) {
        return Optional.ofNullable(pool.getStatus()).map(NodePoolStatus::version);
    }

    /** Returns whether a machine has reached Ignition. An in-place upgrade boots no machine, so there the last condition counts too. */
    static boolean hasReached(PoolInput input, Optional<Secret> token) {
        return token.flatMap(it -> Metadata.annotation(it, BootNames.REACHED)).isPresent()
                || (input.isInPlace()
                        && conditions(input.pool())
                                .anyMatch(it -> it.type().equals(PoolConditions.REACHED_IGNITION)
                                        && it.status().equals("True")));
    }

    /** Returns the stored status with its conditions replaced. */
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

    /** {@code kubectl get} shows the message of {@code Ready}, so it repeats the cause from whichever condition has it. */
    private Verdict ready() {
        Verdict observed = machines.map(MachineReport::ready).orElseGet(() -> nodes.readyWithoutClusterApi(input));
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
        // A pool whose nodes run stays ready, even if its spec has become invalid.
        boolean running = observed.status().equals("True")
                && (nodes.ready() > 0
                        || machines.filter(it -> it.available() > 0).isPresent());
        if (running) {
            String message = observed.message() + " " + cause.get().message();
            return Verdict.neutral(PoolConditions.READY, true, Reasons.AS_EXPECTED, message);
        }
        Verdict failed = ConditionChecks.failed(PoolConditions.READY, cause.get());
        return Verdict.neutral(
                PoolConditions.READY, false, failed.reason(), cause.get().message());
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
        String message = "Maximum nodes: %d, minimum nodes: %d.".formatted(bounds.max(), bounds.min())
                + (bounds.min() == 0 ? " One is kept until the machine template reports its capacity." : "")
                + (flavour.hasAutoscaler() ? "" : " The pool scales only if you run a cluster autoscaler for it.");
        return Verdict.neutral(PoolConditions.AUTOSCALING, true, Reasons.AS_EXPECTED, message);
    }

    /** This is the fallback for a reconciliation that did not apply the health checks. */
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
