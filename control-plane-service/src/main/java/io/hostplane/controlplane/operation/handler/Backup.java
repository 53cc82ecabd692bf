package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.OperationStateBuilder;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes a backup when it is asked for, and when the {@link BackupPolicy} has one due. */
final class Backup implements OperationHandler {
    static final String NO_STORE = Backups.NO_STORE + ", and ask again.";

    /** For so long, an etcd that does not answer is taken to be starting. */
    private static final Duration ETCD_START = Duration.ofMinutes(1);

    /** Gives up an unfinished backup, since a restore is about to replace the data that it was to hold. */
    static void abandon(OperationStateBuilder state, Instant now) {
        Task task = state.tasks.remove(Operation.BACKUP);
        if (task != null && wasAskedFor(task, state.handled)) {
            state.outcomes.put(
                    Operation.BACKUP,
                    new OperationState.Outcome(
                            task.request(),
                            false,
                            "A restore replaced the data before this backup was complete, so it was not taken.",
                            now));
        }
    }

    @Override
    public Operation operation() {
        return Operation.BACKUP;
    }

    @Override
    public Step firstStep() {
        return Step.UPLOAD;
    }

    @Override
    public Optional<String> due(Observation observed) {

        return OperationHandler.super
                .due(observed)
                .or(() -> observed.state().task(operation()).isPresent()
                        ? Optional.empty()
                        : observed.backupPolicy().due(observed.etcdServes()));
    }

    /** A new request need not wait for the next attempt of a backup that fails. */
    @Override
    public boolean isReplaceable() {
        return true;
    }

    @Override
    public OperationState begin(Observation observed, String request) {
        OperationState state = observed.state();
        if (OperationHandler.super.due(observed).isPresent()) {
            return OperationHandler.super.begin(observed, request);
        }
        // Whoever waits for a refused request must not take this backup for its answer.
        boolean lastWasRefused =
                state.outcome(operation()).filter(last -> !last.done()).isPresent();
        return lastWasRefused ? state.with(next -> next.handled.remove(operation())) : state;
    }

    @Override
    public Optional<Instant> nextDue(Observation observed) {
        BackupPolicy policy = observed.backupPolicy();
        policy.check();
        // A backup that is due and could not begin waits for an event.
        return policy.nextScheduled().filter(observed.now()::isBefore);
    }

    @Override
    public StepResult advance(Observation observed, Task task) {
        if (!observed.backups().hasStore()) {
            return StepResult.refuse(NO_STORE);
        }
        if (BackupPolicy.isBeingCleanedUp(observed.controlPlane())) {
            return StepResult.refuse("The cluster is being deleted.");
        }
        if (observed.rolledOut().isPresent()
                && !observed.etcdServes()
                && task.began().plus(ETCD_START).isAfter(observed.now())) {
            return new StepResult.Wait("etcd is not ready.");
        }
        OperationState state = observed.state();
        // Only these delete older backups. Trying one restore after another must not push them out.
        boolean expires = task.request().equals(BackupPolicy.SCHEDULED) || wasAskedFor(task, state.handled());
        return StepResult.await(
                new Effect.TakeBackup(
                        task.began(), expires ? observed.backupPolicy().retention() : Optional.empty()),
                taken -> StepResult.done(describe(taken)).with(state.with(next -> {
                    next.backedUpTo = taken.name().time();
                    next.backups = Stream.concat(
                                    state.backups().stream(),
                                    Stream.of(taken.name().toString()))
                            .distinct()
                            .toList();
                    next.revision = Math.max(state.revision(), taken.revision());
                })));
    }

    private static String describe(Effect.TakenBackup taken) {
        String omitted = taken.omitted().isEmpty()
                ? ""
                : " It has no room for %s: keep that with your manifests."
                        .formatted(String.join(", ", taken.omitted()));
        return "Backup %s is in %s, and verified.%s".formatted(taken.name(), taken.directory(), omitted);
    }

    private static boolean wasAskedFor(Task task, Map<Operation, String> handled) {
        return task.request().equals(handled.get(Operation.BACKUP));
    }
}
