package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Restores the backup that an annotation names, or begins a new cluster with the snapshot that its spec names. */
public final class Restore implements OperationHandler {
    private static final String OF_SNAPSHOT = "restoreSnapshotURL";

    /** A snapshot is for a new cluster alone, however the annotation comes and goes. */
    public static Optional<String> request(HostedControlPlane controlPlane, OperationState state) {
        boolean startsFromSnapshot =
                controlPlane.snapshotUrl().isPresent() && state.releases().isEmpty() && !controlPlane.hasRun();
        return Operation.RESTORE
                .requestIn(controlPlane)
                .or(() -> startsFromSnapshot ? Optional.of(OF_SNAPSHOT) : Optional.empty());
    }

    /** Returns the message for lost key Secrets that the backup store cannot replace. */
    public static String keysNotSaved(String namespace, List<String> missing) {
        return "No backup holds the present key of %s, and a key that was retired is never taken."
                .formatted(missing.stream()
                        .map(name -> "Secret " + namespace + "/" + name)
                        .collect(Collectors.joining(" or ")));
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
    public Optional<String> due(Observation observed) {
        return observed.unhandled(operation(), request(observed.controlPlane(), observed.state()));
    }

    @Override
    public boolean isReplaceable() {
        return true;
    }

    @Override
    public OperationState begin(Observation observed, String request) {
        // A restore takes the place of a quorum recovery.
        return OperationHandler.super
                .begin(observed, request)
                .with(next -> next.tasks.remove(Operation.RECOVER_QUORUM));
    }

    @Override
    public StepResult advance(Observation observed, Task task) {
        Optional<String> annotation = operation().requestIn(observed.controlPlane());
        if (task.step() == Step.ASSESS) {
            boolean ofSnapshot = task.request().equals(OF_SNAPSHOT)
                    && observed.controlPlane().snapshotUrl().isPresent();
            return new StepResult.Go(
                    Step.VERIFY,
                    ofSnapshot
                            ? Map.of(Rebuild.SNAPSHOT, "")
                            : Map.of(
                                    Rebuild.BACKUP,
                                    task.request().split(Operation.REMARK, 2)[0].strip()));
        }
        if (annotation.isEmpty() && !task.request().equals(OF_SNAPSHOT)) {
            StepResult cancelled = StepResult.refuse("The annotation was removed. Nothing was changed.");
            if (task.step() == Step.VERIFY) {
                return cancelled;
            }
            if (Rebuild.hasOnlyStopped(task)) {
                return cancelled.with(observed.state().with(next -> next.incomplete = false));
            }
        }
        return Rebuild.advance(observed, task);
    }
}
