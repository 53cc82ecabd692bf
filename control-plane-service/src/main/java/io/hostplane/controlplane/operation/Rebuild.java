package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Contents;
import io.hostplane.controlplane.backup.InvalidBackupException;
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.backup.Snapshots;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.secret.LostKeys;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.support.etcd.EtcdClient;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The steps by which etcd's data is replaced, from a backup, a snapshot or a surviving member. */
record Rebuild(Backups backups, Snapshots snapshots, KeyBackup keyBackup) {
    /** Notes, of which one names the source. A snapshot's holds no URL, as that may be a secret. */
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

    /** So that revisions also rise past those of a cluster that ran on after the backup, up to this rate. */
    private static final long WRITES_PER_SECOND = 10_000;

    private static final Instant FIRST_REVISION = Instant.parse("2025-01-01T00:00:00Z");

    /** On an unmanaged etcd each takes a write. */
    private static final long MAX_RAISE = 100_000;

    /** A job's answer. One that is refused has nothing else. */
    private record Verified(Optional<String> refusal, Optional<BackupCheck.Found> backup, long revision) {}

    /** The way in for data that needs no check. */
    static StepResult stop(OperationContext turn, long revision, String outcome, Map<String, String> source) {
        OperationState ledger = turn.ledger();
        Map<String, String> notes = new TreeMap<>(source);
        notes.put(OUTCOME, outcome);
        notes.put(OLD_GENERATION, Integer.toString(ledger.generation));
        if (turn.managesEtcd() && turn.site().etcd().data(ledger.generation) == EtcdStorage.Data.PRESENT) {
            notes.put(ASIDE, turn.site().etcd().locationAside(ledger.generation));
        }
        notes.put(WAS_WHOLE, Boolean.toString(!ledger.incomplete));
        if (source.containsKey(SURVIVOR)) {
            ledger.survivor = notes;
        }
        ledger.revision = Math.max(ledger.revision, revision);
        ledger.incomplete = true;
        ledger.tasks.remove(Operation.REPLACE_MEMBER);
        Backup.overtake(ledger, turn.now());
        forgetEncryption(ledger);
        return new StepResult.Go(Step.STOP, notes);
    }

    /** Gives a restore up, if it has yet to touch the data. */
    static boolean cancel(OperationContext turn, Task task) {
        boolean stoppedOnly =
                Set.of(Step.STOP, Step.SET_ASIDE).contains(task.step()) && Boolean.parseBoolean(task.note(WAS_WHOLE));
        turn.ledger().incomplete &= !stoppedOnly;
        return stoppedOnly || task.step() == Step.VERIFY;
    }

    StepResult advance(OperationContext turn, Task task) {
        OperationState ledger = turn.ledger();
        return switch (task.step()) {
            case VERIFY, RESTORE_KEYS -> verify(turn, task);
            case STOP -> {
                if (!turn.isSettled() || !turn.managesEtcd()) {
                    yield StepResult.goIf(turn.isSettled(), Step.SET_ASIDE);
                }
                ledger.generation =
                        Math.max(ledger.generation, turn.site().etcd().generation()) + 1;
                ledger.revision = Math.max(
                        ledger.revision + REVISION_MARGIN,
                        Duration.between(FIRST_REVISION, turn.now()).toSeconds() * WRITES_PER_SECOND);
                yield StepResult.go(Step.SEED);
            }
            case SET_ASIDE -> setAside(turn, task);
            case SEED -> StepResult.goIf(turn.isSettled(Component.ETCD), Step.START_ETCD);
            case START_ETCD -> StepResult.goIf(turn.isSettled(Component.ETCD), Step.LOAD);
            case LOAD -> load(turn, task);
            case RESUME ->
                turn.isSettled() && turn.isServing(Component.API_SERVER)
                        ? StepResult.done(outcome(turn, task))
                        : StepResult.WAIT;
            default -> throw task.hasNoSuchStep();
        };
    }

    private static String outcome(OperationContext turn, Task task) {
        String aside = task.note(ASIDE).isEmpty()
                ? ""
                : " The data that was replaced is in %s, which you may delete.".formatted(task.note(ASIDE));
        String before = task.note(ADDRESS);
        String now = turn.ledger().address.url();
        return task.note(OUTCOME)
                + aside
                + (before.isEmpty() || before.equals(now)
                        ? ""
                        : " Its earlier address, %s, was not to be had. Kubeconfigs and workers must be pointed to %s."
                                .formatted(before, now));
    }

    /** A control plane whose keys are not its own could be neither stopped nor started. */
    private Optional<StepResult> awaitKeys(OperationContext turn) {
        Optional<List<String>> lost = keyBackup
                .recover(turn)
                .map(names -> names.stream().filter(LostKeys::isTrustedByOthers).toList());
        if (lost.isEmpty()) {
            return Optional.of(new StepResult.Wait("Lost keys are fetched first."));
        }
        Problems problems = new Problems();
        problems.run(turn.lostKeys()::requireUnchanged);
        return lost.filter(names -> !names.isEmpty())
                .map(names -> KeyBackup.notSaved(turn, names))
                .or(() -> problems.combined(Reasons.KEY_MATERIAL_LOST::equals).map(Problem::message))
                .map(complaint -> StepResult.refuse(complaint + " Nothing was changed."));
    }

    private StepResult verify(OperationContext turn, Task task) {
        boolean ofSnapshot = task.notes().containsKey(SNAPSHOT);
        if (!ofSnapshot && !backups.properties().hasStore()) {
            return StepResult.refuse(Backup.NO_STORE);
        }
        Optional<StepResult> hindrance = awaitKeys(turn);
        if (hindrance.isPresent()) {
            return hindrance.get();
        }
        Verified verified = turn.jobs()
                .transfer("verify " + task.began(), ofSnapshot ? checkOfSnapshot(turn) : checkOfBackup(turn, task))
                .orElse(null);
        if (verified == null) {
            return StepResult.WAIT;
        }
        if (verified.refusal().isPresent()) {
            return StepResult.refuse(verified.refusal().get() + " Nothing was changed.");
        }
        if (ofSnapshot) {
            return stop(
                    turn,
                    verified.revision(),
                    "The data is that of spec.etcd.managed.storage.restoreSnapshotURL.",
                    Map.of());
        }
        BackupCheck.Found backup = verified.backup().orElseThrow();
        if (task.step() == Step.VERIFY) {
            // Stored first, or the backup's encryption keys would be dropped as needless.
            forgetEncryption(turn.ledger());
            return new StepResult.Go(
                    Step.RESTORE_KEYS,
                    Map.of(BACKUP, backup.name().toString(), ADDRESS, succeed(turn.ledger(), backup)));
        }
        backup.keys().restore(turn.applier(), turn.namespace());
        return stop(
                turn,
                verified.revision(),
                "The data is that of backup %s. What was written after %s is not in it."
                        .formatted(backup.name(), backup.manifest().takenAt().truncatedTo(ChronoUnit.SECONDS)),
                Map.of());
    }

    /** Makes the cluster the one that the backup is of. Returns the address that a new cluster is to have. */
    private static String succeed(OperationState ledger, BackupCheck.Found backup) {
        ledger.identity = backup.manifest().identity();
        ledger.inherit(backup.newest().requests());
        Optional<Endpoint> earlier = Origin.known(backup.newest().address())
                .filter(unused -> Origin.known(ledger.address).isEmpty());
        earlier.ifPresent(address -> ledger.address = address);
        return earlier.map(Endpoint::url).orElse("");
    }

    private Jobs.Work<Verified> checkOfBackup(OperationContext turn, Task task) {
        String asked = task.note(BACKUP);
        BackupCheck check = BackupCheck.of(turn, task.request());
        Optional<Store> unmanaged = turn.managesEtcd() ? Optional.empty() : Optional.of(Store.of(turn));
        boolean isNew = turn.ledger().releases().isEmpty() && !turn.ledger().incomplete;
        long known = turn.ledger().revision;
        return fence -> {
            try {
                BackupCheck.Found found = check.run(backups, asked);
                unmanaged.ifPresent(store -> requireFit(
                        store.connect(fence),
                        store.prefix(),
                        isNew,
                        Math.max(known, found.manifest().revision())));
                return new Verified(
                        Optional.empty(), Optional.of(found), found.manifest().revision());
            } catch (InvalidBackupException e) {
                return new Verified(Optional.ofNullable(e.getMessage()), Optional.empty(), 0);
            }
        };
    }

    private static void requireFit(EtcdClient unmanaged, String prefix, boolean isNew, long wanted) {
        // As when a saved HostedCluster comes back with the annotation of a restore that is long done.
        if (isNew && unmanaged.hasKeys(prefix)) {
            throw new InvalidBackupException(
                    "The unmanaged etcd has data of this cluster, under %s. Delete those keys, and ask again. To start with that data instead, remove the annotation and name the data's key in spec.secretEncryption."
                            .formatted(prefix));
        }
        requireWithinReach(unmanaged.revision(), wanted);
    }

    static void requireWithinReach(long revision, long wanted) {
        if (wanted - revision > MAX_RAISE) {
            throw new InvalidBackupException(
                    "The unmanaged etcd is at revision %d, more than %d behind the cluster's %d. Raise it first, as 'etcdutl snapshot restore --bump-revision' does."
                            .formatted(revision, MAX_RAISE, wanted));
        }
    }

    private Jobs.Work<Verified> checkOfSnapshot(OperationContext turn) {
        String cluster = turn.cluster();
        String url = turn.controlPlane().snapshotUrl().orElseThrow();
        Set<String> keyNames = UnreadableSecrets.keyNames(turn);
        return fence -> {
            try {
                UnreadableSecrets unreadable = new UnreadableSecrets(keyNames);
                long revision = snapshots.read(cluster, url, unreadable);
                unreadable.requireNone();
                return new Verified(Optional.empty(), Optional.empty(), revision);
            } catch (InvalidBackupException e) {
                return new Verified(
                        Optional.of("spec.etcd.managed.storage.restoreSnapshotURL %s.".formatted(e.getMessage())),
                        Optional.empty(),
                        0);
            }
        };
    }

    /** An unmanaged etcd has no other storage to go to, so its data goes to the store. */
    private StepResult setAside(OperationContext turn, Task task) {
        String cluster = turn.cluster();
        // No API server has run since this step began.
        BackupName name = new BackupName(task.stepBegan(), turn.ledger().series, true);
        ManifestDraft draft = ManifestDraft.of(turn);
        Store store = Store.of(turn);
        return turn.jobs()
                .rescue(
                        name.toString(),
                        fence -> Backup.take(
                                backups,
                                cluster,
                                name,
                                draft.ofBackup(backups.catalog(cluster)),
                                store,
                                store.connect(fence),
                                fence))
                .<StepResult>map(
                        taken -> new StepResult.Go(Step.LOAD, Map.of(ASIDE, backups.url(cluster + "/" + name))))
                .orElse(StepResult.WAIT);
    }

    private StepResult load(OperationContext turn, Task task) {
        OperationState ledger = turn.ledger();
        Store store = Store.of(turn);
        long above = ledger.revision;
        Safeguards safeguards =
                new SafeguardStore(turn.applier(), turn.controlPlane()).stored().orElse(Safeguards.NONE);
        Optional<Long> revision = source(turn, task, store)
                .flatMap(source -> turn.jobs().rescue("load " + task.began(), fence -> {
                    EtcdClient etcd = store.connect(fence);
                    if (store.managed() && etcd.revision() < above) {
                        throw new Problem(
                                Reasons.COMPONENT_FAILING,
                                "etcd has not started from its new storage. Ask again, with a new value.");
                    }
                    if (store.managed() && !etcd.spaceAlarms().isEmpty()) {
                        // An earlier attempt has filled it, and the alarm outlasts a larger quota.
                        etcd.deleteAll(store.prefix());
                        EtcdMaintenance.clearAlarms(store.urls().stream()
                                .map(url -> store.client(url, fence))
                                .toList());
                    }
                    try {
                        return Loader.replace(
                                etcd,
                                store.prefix(),
                                above,
                                contents -> source.accept(new WithoutRevokedAdmins(contents, safeguards), fence));
                    } catch (InvalidBackupException e) {
                        throw new Problem(
                                Reasons.BUCKET_UNAVAILABLE,
                                "What was verified now %s. Put it back, or restore another backup."
                                        .formatted(e.getMessage()));
                    } catch (Problem e) {
                        throw e.reason().equals(Reasons.ETCD_FULL)
                                ? new Problem(
                                        e.reason(),
                                        "The data does not fit into etcd's quota. Raise it, for a managed etcd with the argument quota-backend-bytes in hostplane.io/components, and the restore goes on.")
                                : e;
                    }
                }));
        revision.ifPresent(reached -> {
            ledger.revision = reached;
            ledger.incomplete = false;
            ledger.survivor = Map.of();
        });
        return StepResult.goIf(revision.isPresent(), Step.RESUME);
    }

    /** Empty until it can be read. */
    private Optional<BiConsumer<Contents, Runnable>> source(OperationContext turn, Task task, Store store) {
        String cluster = turn.cluster();
        if (task.notes().containsKey(SNAPSHOT)) {
            return turn.controlPlane()
                    .snapshotUrl()
                    .map(url -> (contents, fence) -> snapshots.read(cluster, url, contents));
        }
        if (!task.notes().containsKey(SURVIVOR)) {
            return Optional.of((contents, fence) -> backups.read(cluster, task.note(BACKUP), Optional.of(contents)));
        }
        return turn.rolledOut()
                .flatMap(unused ->
                        turn.site().etcd().revive(task.note(SURVIVOR), Integer.parseInt(task.note(OLD_GENERATION))))
                .map(url -> (contents, fence) -> {
                    EtcdClient survivor = store.client(url, fence);
                    store.scan(survivor, survivor.revision(), contents::put);
                });
    }

    /** The data that comes may have any of the keys, or none. */
    private static void forgetEncryption(OperationState ledger) {
        ledger.encryptedWith = "";
        ledger.tasks.remove(Operation.ROTATE_ENCRYPTION_KEY);
        ledger.handled.remove(Operation.ROTATE_ENCRYPTION_KEY);
    }
}
