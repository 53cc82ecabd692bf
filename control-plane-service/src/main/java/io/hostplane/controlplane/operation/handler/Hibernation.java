package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.support.spec.Specs;
import java.util.Map;
import java.util.Optional;

/**
 * Whether the control plane is to be stopped, and the condition that says so. Hibernation waits for an operation that makes progress. An
 * operation that fails or waits for a person goes on once the cluster is woken.
 */
record Hibernation(boolean asleep, Optional<Verdict> verdict) {
    private static final String TYPE = ConditionTypes.HIBERNATED;

    /** The verdicts are those that this reconcile has given the operations. */
    static Hibernation decide(Observation observed, Map<Operation, Verdict> verdicts) {
        // A deletion wakes the cluster for its last backup.
        if (BackupPolicy.deletionRequest(observed.controlPlane()).isPresent()
                || !Specs.valid(() -> Operation.wantsHibernation(observed.controlPlane()))) {
            return new Hibernation(false, Optional.empty());
        }
        if (observed.state().asleep()) {
            return observed.isSettled()
                    ? new Hibernation(
                            true, Optional.of(Verdict.good(TYPE, true, "Nothing runs. The data and the address stay.")))
                    : stopping();
        }
        if (observed.rolledOut().isEmpty()) {
            return postponed("what blocks the control plane is put right");
        }
        return verdicts.keySet().stream()
                .filter(operation -> makesProgress(operation, observed, verdicts))
                .findFirst()
                .map(operation -> postponed(operation.title() + " has ended"))
                .orElseGet(Hibernation::stopping);
    }

    private static boolean makesProgress(Operation operation, Observation observed, Map<Operation, Verdict> verdicts) {
        Step step = observed.state().task(operation).map(Task::step).orElse(null);
        Verdict own = verdicts.get(operation);
        Verdict backup = verdicts.get(Operation.BACKUP);
        boolean backupFails = backup != null && backup.tone() == Verdict.Tone.BAD;
        return own != null
                && own.reason().equals(Reasons.IN_PROGRESS)
                && step != Step.AWAIT_NODES
                && !(step == Step.AWAIT_BACKUP && backupFails)
                && observed.components().stream()
                        .allMatch(component -> component.failure().isEmpty());
    }

    private static Hibernation stopping() {
        return new Hibernation(
                true, Optional.of(Verdict.neutral(TYPE, false, Reasons.IN_PROGRESS, "Stopping the control plane.")));
    }

    private static Hibernation postponed(String until) {
        return new Hibernation(
                false,
                Optional.of(Verdict.neutral(
                        TYPE, false, Reasons.POSTPONED, "Hibernation waits until %s.".formatted(until))));
    }
}
