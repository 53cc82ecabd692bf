package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedControlPlane;
import java.util.Map;
import java.util.Optional;

/** Restores the backup that an annotation names, or begins a new cluster with the snapshot that its spec names. */
record Restore(Rebuild rebuild) implements OperationHandler {
    private static final String OF_SNAPSHOT = "restoreSnapshotURL";

    /** A snapshot is for a new cluster alone, however the annotation comes and goes. */
    static Optional<String> request(HostedControlPlane controlPlane, OperationState ledger) {
        return Operation.RESTORE
                .requestIn(controlPlane)
                .or(() -> controlPlane
                        .snapshotUrl()
                        .filter(unused -> ledger.releases().isEmpty() && !controlPlane.hasRun())
                        .map(url -> OF_SNAPSHOT));
    }

    @Override
    public Operation operation() {
        return Operation.RESTORE;
    }

    @Override
    public Step firstStep() {
        return Step.ASSESS;
    }

    @Override
    public Optional<String> due(OperationContext turn) {
        return turn.unhandled(operation(), request(turn.controlPlane(), turn.ledger()));
    }

    @Override
    public boolean yieldsTo(Task running, String request) {
        return true;
    }

    @Override
    public StepResult advance(OperationContext turn, Task task) {
        Optional<String> annotation = operation().requestIn(turn.controlPlane());
        if (task.step() == Step.ASSESS) {
            boolean ofSnapshot = task.request().equals(OF_SNAPSHOT)
                    && turn.controlPlane().snapshotUrl().isPresent();
            return new StepResult.Go(
                    Step.VERIFY,
                    ofSnapshot
                            ? Map.of(Rebuild.SNAPSHOT, "")
                            : Map.of(
                                    Rebuild.BACKUP,
                                    task.request().split(Operation.REMARK, 2)[0].strip()));
        }
        if (annotation.isEmpty() && !task.request().equals(OF_SNAPSHOT) && Rebuild.cancel(turn, task)) {
            return StepResult.refuse("The annotation was removed. Nothing was changed.");
        }
        return rebuild.advance(turn, task);
    }
}
