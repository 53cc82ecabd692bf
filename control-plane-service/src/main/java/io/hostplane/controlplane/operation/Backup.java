package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.backup.BackupManifest;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Contents;
import io.hostplane.controlplane.backup.InvalidBackupException;
import io.hostplane.support.etcd.EtcdClient;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes a backup when it is asked for, and when the {@link BackupPolicy} has one due. */
record Backup(Backups backups, Clock clock) implements OperationHandler {
    static final String NO_STORE = Backups.NO_STORE + ", and ask again.";

    /** For so long, an etcd that does not answer is taken to be starting. */
    private static final Duration ETCD_START = Duration.ofMinutes(1);

    private record Taken(BackupName name, long revision, List<String> omitted) {
        String describe(String place) {
            return "Backup %s is in %s, and verified.%s"
                    .formatted(
                            name,
                            place,
                            omitted.isEmpty()
                                    ? ""
                                    : " It has no room for %s: keep that with your manifests."
                                            .formatted(String.join(", ", omitted)));
        }
    }

    /** A restore is about to replace the data that an unfinished backup was to hold. */
    static void overtake(OperationState ledger, Instant now) {
        Optional.ofNullable(ledger.tasks.remove(Operation.BACKUP))
                .filter(task -> wasAskedFor(task, ledger))
                .ifPresent(task -> ledger.outcomes.put(
                        Operation.BACKUP,
                        new OperationState.Outcome(
                                task.request(),
                                false,
                                "A restore replaced the data before this backup was complete, so it was not taken.",
                                now)));
    }

    /** Blocks. Returns etcd's revision at the name's time. */
    static long take(
            Backups backups,
            String cluster,
            BackupName name,
            BackupManifest draft,
            Store store,
            EtcdClient etcd,
            Runnable fence) {
        BackupManifest manifest = draft.at(name.time(), etcd.revision());
        backups.take(cluster, name, manifest, fence, archive -> store.scan(etcd, manifest.revision(), archive));
        return manifest.revision();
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
    public Optional<String> due(OperationContext turn) {
        turn.backupPolicy().noteClosing();
        return OperationHandler.super
                .due(turn)
                .or(() -> turn.ledger().task(operation()).isPresent()
                        ? Optional.empty()
                        : turn.backupPolicy().due(turn.etcdServes()));
    }

    /** So that a request need not wait for the next attempt of one that fails. */
    @Override
    public boolean yieldsTo(Task running, String request) {
        return true;
    }

    @Override
    public void begin(OperationContext turn, String request) {
        OperationState ledger = turn.ledger();
        if (OperationHandler.super.due(turn).isPresent()) {
            OperationHandler.super.begin(turn, request);
        } else if (Optional.ofNullable(ledger.outcomes.get(operation()))
                .filter(last -> !last.done())
                .isPresent()) {
            // Whoever waits for the refused request must not take this backup for its answer.
            ledger.handled.remove(operation());
        }
    }

    @Override
    public Instant nextDue(OperationContext turn) {
        turn.backupPolicy().check();
        // One that is due and has not begun waits for an event.
        return Optional.of(turn.backupPolicy().nextScheduled())
                .filter(turn.now()::isBefore)
                .orElse(Instant.MAX);
    }

    @Override
    public StepResult advance(OperationContext turn, Task task) {
        if (!backups.properties().hasStore()) {
            return StepResult.refuse(NO_STORE);
        }
        if (BackupPolicy.isBeingCleanedUp(turn.controlPlane())) {
            return StepResult.refuse("The cluster is being deleted.");
        }
        if (turn.rolledOut().isPresent()
                && !turn.etcdServes()
                && task.began().plus(ETCD_START).isAfter(turn.now())) {
            return new StepResult.Wait("etcd is not ready.");
        }
        OperationState ledger = turn.ledger();
        ManifestDraft draft = ManifestDraft.of(turn);
        Store store = Store.of(turn);
        // Trying one restore after another must not push the older backups out.
        Optional<Integer> keep = turn.backupPolicy()
                .retention()
                .filter(unused -> task.request().equals(BackupPolicy.SCHEDULED) || wasAskedFor(task, ledger));
        // A job that has waited must not go on with keys that a rotation has left behind.
        return turn.jobs()
                .transfer("backup %s %s".formatted(task.began(), draft.keys().digest()), fence -> {
                    Taken taken = takeOnce(task.began(), draft, store, fence);
                    keep.ifPresent(count ->
                            backups.expire(draft.cluster(), taken.name().series(), count, fence));
                    return taken;
                })
                .map(taken -> {
                    ledger.backedUpTo = taken.name().time();
                    ledger.backups = Stream.concat(
                                    ledger.backups.stream(),
                                    Stream.of(taken.name().toString()))
                            .distinct()
                            .toList();
                    ledger.revision = Math.max(ledger.revision, taken.revision());
                    return StepResult.done(taken.describe(backups.url(draft.cluster() + "/")));
                })
                .orElse(StepResult.WAIT);
    }

    /** An attempt that ended before its success was noted may have left a whole backup. */
    private Taken takeOnce(Instant asked, ManifestDraft draft, Store store, Runnable fence) {
        String series = draft.history().series();
        Catalog catalog = backups.catalog(draft.cluster());
        for (BackupName name : catalog.backups()) {
            if (name.isOf(series) && name.time().isAfter(asked)) {
                try {
                    BackupManifest whole = catalog.read(name, Optional.of(Contents.IGNORED));
                    return new Taken(name, whole.revision(), whole.origin().omitted());
                } catch (InvalidBackupException damaged) {
                    break;
                }
            }
        }
        BackupManifest manifest = draft.ofBackup(catalog);
        EtcdClient etcd = store.connect(fence);
        BackupName name = new BackupName(clock.instant(), series, false);
        return new Taken(
                name,
                take(backups, draft.cluster(), name, manifest, store, etcd, fence),
                manifest.origin().omitted());
    }

    private static boolean wasAskedFor(Task task, OperationState ledger) {
        return task.request().equals(ledger.handled.get(Operation.BACKUP));
    }
}
