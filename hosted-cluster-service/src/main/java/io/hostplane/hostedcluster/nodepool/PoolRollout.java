package io.hostplane.hostedcluster.nodepool;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.nodepool.machine.MachineReport;
import io.hostplane.hostedcluster.platform.Platforms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** How far a pool's machines have come towards its spec. {@link PoolReport} explains the components. */
record PoolRollout(
        PoolInput input,
        Optional<BootConfig> boot,
        boolean held,
        Optional<Secret> token,
        Optional<MachineReport> machines,
        CountedNodes nodes) {
    private static final String CURRENT_CONFIG = Metadata.GROUP + "/nodePoolCurrentConfig";
    private static final String CURRENT_TEMPLATE = Metadata.GROUP + "/nodePoolPlatformMachineTemplate";

    /** Returns the annotations that the pool still lacks, once every machine has the current configuration. */
    Map<String, String> annotations() {
        Map<String, String> annotations = new TreeMap<>();
        boot.filter(this::isRolledOut).ifPresent(it -> {
            annotations.putAll(Map.of(CURRENT_CONFIG, it.configHash(), BootNames.CURRENT_HASH, it.hash()));
            machines.flatMap(MachineReport::template)
                    .ifPresent(template -> annotations.put(CURRENT_TEMPLATE, template));
        });
        annotations.entrySet().removeIf(it -> isAnnotated(it.getKey(), it.getValue()));
        return annotations;
    }

    /** Without Cluster API, a rollout ends when the user data is published, since the user boots the machines. */
    private boolean isRolledOut(BootConfig target) {
        return !held
                && token.filter(it ->
                                it.getMetadata().getName().equals(BootNames.tokenSecret(input.name(), target.hash())))
                        .isPresent()
                && machines.map(it -> it.isAt(target.hash()))
                        .orElse(!Platforms.of(input).makesMachines());
    }

    Optional<String> version() {
        return boot.filter(it -> isRolledOut(it) && (machines.isPresent() || nodes.notOn(it.version()) == 0))
                .map(BootConfig::version)
                .or(() -> PoolReport.lastVersion(input.pool()));
    }

    List<Verdict> updating(BootConfig target) {
        boolean done = isRolledOut(target);
        int behind = nodes.notOn(target.version());
        boolean needsReboots = machines.isEmpty() && behind > 0;
        List<Verdict> verdicts = new ArrayList<>();
        verdicts.add(updating(
                PoolConditions.UPDATING_VERSION,
                needsReboots || !version().equals(Optional.of(target.version())),
                needsReboots
                        ? "%d nodes are not on %s. Boot them again from the user data, or install that kubelet on them."
                                .formatted(behind, target.version())
                        : "The target is %s.".formatted(target.version())));
        verdicts.add(updating(
                PoolConditions.UPDATING_CONFIG,
                !done && !isAnnotated(CURRENT_CONFIG, target.configHash()),
                "The target is %s.".formatted(target.configHash())));
        machines.flatMap(MachineReport::template)
                .ifPresent(template -> verdicts.add(updating(
                        PoolConditions.UPDATING_TEMPLATE,
                        !done && !isAnnotated(CURRENT_TEMPLATE, template),
                        "The target is %s.".formatted(template))));
        return verdicts;
    }

    private Verdict updating(String type, boolean underWay, String target) {
        if (!underWay) {
            return Verdict.neutral(type, false, Reasons.AS_EXPECTED, "There is nothing to roll out.");
        }
        Optional<String> progress = input.isInPlace() ? machines.flatMap(this::inPlaceProgress) : Optional.empty();
        return machines.flatMap(MachineReport::inPlaceFailure)
                .map(failure -> Verdict.bad(type, false, new Problem("InplaceUpgradeFailed", failure)))
                .orElseGet(() -> Verdict.neutral(
                        type,
                        true,
                        Reasons.AS_EXPECTED,
                        target + progress.map(text -> " " + text).orElse("")));
    }

    private boolean isAnnotated(String key, String value) {
        return Metadata.annotation(input.pool(), key).equals(Optional.of(value));
    }

    private Optional<String> inPlaceProgress(MachineReport report) {
        return nodes.areCounted()
                ? Optional.of("Kubernetes nodes are not upgraded in place: delete their Machines, one at a time.")
                : report.inPlaceProgress();
    }
}
