package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.OperationStateBuilder;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.controlplane.secret.LostKeys;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The steps by which etcd's data is replaced, from a backup, a snapshot or a surviving member. */
final class Rebuild {
    /** One of these three notes names the source. The note of a snapshot holds no URL, as that may be a secret. */
    static final String BACKUP = "backup";

    static final String SNAPSHOT = "snapshot";
    static final String SURVIVOR = "survivor";

    private static final String OUTCOME = "outcome";
    private static final String ASIDE = "aside";
    private static final String ADDRESS = "address";
    private static final String OLD_GENERATION = "oldGeneration";
    private static final String WAS_WHOLE = "wasWhole";

    /** etcd may have gone this far past the last revision that we know of. */
    private static final long REVISION_MARGIN = 1_000_000_000;

    /** The new revision also exceeds that of a cluster which ran on after the backup, if it wrote no faster than this. */
    private static final long WRITES_PER_SECOND = 10_000;

    private static final Instant FIRST_REVISION = Instant.parse("2025-01-01T00:00:00Z");

    private Rebuild() {}

    /** Stops the control plane. The data must have been verified, or need no check. */
    static StepResult stop(Observation observed, long revision, String outcome, Map<String, String> source) {
        OperationState state = observed.state();
        Map<String, String> notes = new TreeMap<>(source);
        notes.put(OUTCOME, outcome);
        notes.put(OLD_GENERATION, Integer.toString(state.generation()));
        if (observed.managesEtcd() && observed.lookups().hasEtcdData(state.generation())) {
            notes.put(ASIDE, observed.lookups().etcdLocationAside(state.generation()));
        }
        notes.put(WAS_WHOLE, Boolean.toString(!state.incomplete()));
        return new StepResult.Go(Step.STOP, notes).with(state.with(next -> {
            if (source.containsKey(SURVIVOR)) {
                next.survivor = notes;
            }
            next.revision = Math.max(state.revision(), revision);
            next.incomplete = true;
            next.tasks.remove(Operation.REPLACE_MEMBER);
            Backup.abandon(next, observed.now());
            forgetEncryption(next);
        }));
    }

    /** Whether the task has stopped a cluster whose data was whole, and has not touched that data yet. */
    static boolean hasOnlyStopped(Task task) {
        return Set.of(Step.STOP, Step.SET_ASIDE).contains(task.step()) && Boolean.parseBoolean(task.note(WAS_WHOLE));
    }

    static StepResult advance(Observation observed, Task task) {
        return switch (task.step()) {
            case VERIFY, RESTORE_KEYS -> verify(observed, task);
            case STOP ->
                observed.isSettled() && observed.managesEtcd()
                        ? newStorage(observed)
                        : StepResult.goIf(observed.isSettled(), Step.SET_ASIDE);
            case SET_ASIDE -> setAside(observed, task);
            case SEED -> StepResult.goIf(observed.isSettled(Component.ETCD), Step.START_ETCD);
            case START_ETCD -> StepResult.goIf(observed.isSettled(Component.ETCD), Step.LOAD);
            case LOAD -> load(observed, task);
            case RESUME ->
                observed.isSettled() && observed.isServing(Component.API_SERVER)
                        ? StepResult.done(outcome(observed, task))
                        : StepResult.waiting();
            default -> throw task.hasNoSuchStep();
        };
    }

    private static String outcome(Observation observed, Task task) {
        String aside = task.note(ASIDE).isEmpty()
                ? ""
                : " The data that was replaced is in %s, which you may delete.".formatted(task.note(ASIDE));
        String before = task.note(ADDRESS);
        String now = observed.state().address().url();
        return task.note(OUTCOME)
                + aside
                + (before.isEmpty() || before.equals(now)
                        ? ""
                        : " Its earlier address, %s, was not to be had. Kubeconfigs and workers must be pointed to %s."
                                .formatted(before, now));
    }

    private static StepResult verify(Observation observed, Task task) {
        boolean ofSnapshot = task.notes().containsKey(SNAPSHOT);
        if (!ofSnapshot && !observed.backups().hasStore()) {
            return StepResult.refuse(Backup.NO_STORE);
        }
        Effect<Optional<Effect.Verification>> check = ofSnapshot
                ? new Effect.VerifySnapshot(task.began())
                : new Effect.VerifyBackup(task.began(), task.request(), task.note(BACKUP));
        // The keys come first, since a control plane whose keys are not its own could be neither stopped nor started.
        return new StepResult.Perform<>(new Effect.RecoverKeys(), missing -> {
            if (missing.isEmpty()) {
                return new StepResult.Wait("Lost keys are fetched first.");
            }
            return keyComplaint(observed, missing.get())
                    .map(Rebuild::refuse)
                    .orElseGet(() -> StepResult.await(check, verification -> verified(observed, task, verification)));
        });
    }

    private static Optional<String> keyComplaint(Observation observed, List<String> missing) {
        List<String> lost = missing.stream().filter(LostKeys::isTrustedByOthers).toList();
        Optional<Problem> changed =
                observed.lookups().changedKeys(observed.state().keys());
        return lost.isEmpty()
                ? changed.map(Problem::message)
                : Optional.of(Restore.keysNotSaved(observed.namespace(), lost));
    }

    private static StepResult verified(Observation observed, Task task, Effect.Verification verification) {
        if (verification instanceof Effect.Unusable unusable) {
            return refuse(unusable.reason());
        }
        if (verification instanceof Effect.UsableSnapshot snapshot) {
            return stop(
                    observed,
                    snapshot.revision(),
                    "The data is that of spec.etcd.managed.storage.restoreSnapshotURL.",
                    Map.of());
        }
        Effect.UsableBackup backup = (Effect.UsableBackup) verification;
        if (task.step() == Step.VERIFY) {
            return adopt(observed.state(), backup);
        }
        String outcome = "The data is that of backup %s. What was written after %s is not in it."
                .formatted(backup.name(), backup.manifest().takenAt().truncatedTo(ChronoUnit.SECONDS));
        return new StepResult.Perform<>(
                new Effect.RestoreKeys(backup.keys()),
                restored -> stop(observed, backup.manifest().revision(), outcome, Map.of()));
    }

    /** Makes the cluster the one that the backup is of. A cluster that has no address yet gets that one's address too. */
    private static StepResult adopt(OperationState state, Effect.UsableBackup backup) {
        Optional<Endpoint> address = Origin.known(state.address()).isEmpty()
                ? Origin.known(backup.newest().address())
                : Optional.empty();
        return new StepResult.Go(
                        Step.RESTORE_KEYS,
                        Map.of(
                                BACKUP,
                                backup.name().toString(),
                                ADDRESS,
                                address.map(Endpoint::url).orElse("")))
                .with(state.with(next -> {
                    // This is stored before the keys are restored, or the backup's encryption keys would be dropped as
                    // needless.
                    forgetEncryption(next);
                    next.identity = backup.manifest().identity();
                    next.inherit(backup.newest().requests());
                    next.address = address.orElse(state.address());
                }));
    }

    private static StepResult newStorage(Observation observed) {
        OperationState state = observed.state();
        return StepResult.go(Step.SEED).with(state.with(next -> {
            next.generation = Math.max(state.generation(), observed.lookups().etcdGeneration()) + 1;
            next.revision = Math.max(
                    state.revision() + REVISION_MARGIN,
                    Duration.between(FIRST_REVISION, observed.now()).toSeconds() * WRITES_PER_SECOND);
        }));
    }

    /** An unmanaged etcd has no second volume to keep the old data in, so that data goes to the backup store. */
    private static StepResult setAside(Observation observed, Task task) {
        // No API server has run since this step began, so the data is of that time.
        BackupName name = new BackupName(task.stepBegan(), observed.state().series(), true);
        return StepResult.await(
                new Effect.BackUpReplacedData(name), url -> new StepResult.Go(Step.LOAD, Map.of(ASIDE, url)));
    }

    private static StepResult load(Observation observed, Task task) {
        return StepResult.await(
                new Effect.LoadData(task.began(), source(task)),
                revision -> StepResult.go(Step.RESUME).with(observed.state().with(next -> {
                    next.revision = revision;
                    next.incomplete = false;
                    next.survivor = Map.of();
                })));
    }

    private static Effect.Source source(Task task) {
        if (task.notes().containsKey(SNAPSHOT)) {
            return new Effect.FromSnapshot();
        }
        return task.notes().containsKey(SURVIVOR)
                ? new Effect.FromMember(task.note(SURVIVOR), Integer.parseInt(task.note(OLD_GENERATION)))
                : new Effect.FromBackup(task.note(BACKUP));
    }

    private static StepResult refuse(String complaint) {
        return StepResult.refuse(complaint + " Nothing was changed.");
    }

    /** The new data may be encrypted with any of the keys, or with none. */
    private static void forgetEncryption(OperationStateBuilder state) {
        state.encryptedWith = "";
        state.tasks.remove(Operation.ROTATE_ENCRYPTION_KEY);
        state.handled.remove(Operation.ROTATE_ENCRYPTION_KEY);
    }
}
