package io.hostplane.controlplane.operation;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.backup.BackupManifest;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Contents;
import io.hostplane.controlplane.backup.InvalidBackupException;
import io.hostplane.controlplane.backup.Snapshots;
import io.hostplane.controlplane.operation.handler.Effect;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.support.etcd.EtcdClient;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** The background jobs that move all of a cluster's data: into a backup, through a check, or back into etcd. */
record BackupJobs(Backups backups, Snapshots snapshots, Clock clock) {
    /** The most by which an unmanaged etcd's revision is raised, since each revision takes a write there. */
    private static final long MAX_RAISE = 100_000;

    Optional<Effect.TakenBackup> take(Effect.TakeBackup backup, OperationContext context) {
        ManifestDraft draft = ManifestDraft.of(context);
        EtcdAccess store = EtcdAccess.of(context);
        // The keys are in the job's name, so that a job which has waited does not go on with keys that a rotation has
        // replaced.
        return context.jobs()
                .transfer("backup %s %s".formatted(backup.began(), draft.keys().digest()), fence -> {
                    Effect.TakenBackup taken = takeOnce(backup.began(), draft, store, fence);
                    backup.retention()
                            .ifPresent(count ->
                                    backups.expire(draft.cluster(), taken.name().series(), count, fence));
                    return taken;
                });
    }

    Optional<String> backUpReplacedData(BackupName name, OperationContext context) {
        ManifestDraft draft = ManifestDraft.of(context);
        EtcdAccess store = EtcdAccess.of(context);
        return context.jobs().rescue(name.toString(), fence -> {
            upload(
                    draft.cluster(),
                    name,
                    draft.ofBackup(backups.catalog(draft.cluster())),
                    store,
                    store.connect(fence),
                    fence);
            return backups.url(draft.cluster() + "/" + name);
        });
    }

    Optional<Effect.Verification> verify(Effect.VerifyBackup backup, OperationContext context) {
        BackupCheck check = BackupCheck.of(context, backup.request());
        Optional<EtcdAccess> unmanaged =
                context.observed().managesEtcd() ? Optional.empty() : Optional.of(EtcdAccess.of(context));
        OperationState state = context.state();
        boolean isNew = state.releases().isEmpty() && !state.incomplete();
        return context.jobs().transfer("verify " + backup.began(), fence -> {
            try {
                Effect.UsableBackup found = check.run(backups, backup.backup());
                unmanaged.ifPresent(store -> requireFit(
                        store.connect(fence),
                        store.prefix(),
                        isNew,
                        Math.max(state.revision(), found.manifest().revision())));
                return found;
            } catch (InvalidBackupException e) {
                return new Effect.Unusable(String.valueOf(e.getMessage()));
            }
        });
    }

    Optional<Effect.Verification> verify(Effect.VerifySnapshot snapshot, OperationContext context) {
        String cluster = context.cluster();
        String url = context.controlPlane().snapshotUrl().orElseThrow();
        Set<String> keyNames = UnreadableSecrets.keyNames(context);
        return context.jobs().transfer("verify " + snapshot.began(), fence -> {
            try {
                UnreadableSecrets unreadable = new UnreadableSecrets(keyNames);
                long revision = snapshots.read(cluster, url, unreadable);
                unreadable.requireNone();
                return new Effect.UsableSnapshot(revision);
            } catch (InvalidBackupException e) {
                return new Effect.Unusable(
                        "spec.etcd.managed.storage.restoreSnapshotURL %s.".formatted(e.getMessage()));
            }
        });
    }

    Optional<Long> load(Effect.LoadData load, OperationContext context) {
        EtcdAccess store = EtcdAccess.of(context);
        long above = context.state().revision();
        Safeguards safeguards = context.observed().lookups().safeguards().orElse(Safeguards.NONE);
        return reader(load.source(), store, context)
                .flatMap(source -> context.jobs().rescue("load " + load.began(), fence -> {
                    EtcdClient etcd = store.connect(fence);
                    if (store.managed() && etcd.revision() < above) {
                        throw new Problem(
                                Reasons.COMPONENT_FAILING,
                                "etcd has not started from its new storage. Ask again, with a new value.");
                    }
                    if (store.managed() && !etcd.spaceAlarms().isEmpty()) {
                        // An earlier attempt has filled etcd, and the alarm outlasts a larger quota.
                        etcd.deleteAll(store.prefix());
                        EtcdMaintenance.clearAlarms(store.urls().stream()
                                .map(url -> store.client(url, fence))
                                .toList());
                    }
                    try {
                        return EtcdLoader.replace(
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
    }

    /** Returns what reads the source into a target, under a fence. It is empty until the source can be read. */
    private Optional<BiConsumer<Contents, Runnable>> reader(
            Effect.Source source, EtcdAccess store, OperationContext context) {
        String cluster = context.cluster();
        if (source instanceof Effect.FromBackup backup) {
            return Optional.of((contents, fence) -> backups.read(cluster, backup.name(), Optional.of(contents)));
        }
        if (!(source instanceof Effect.FromMember member)) {
            return context.controlPlane()
                    .snapshotUrl()
                    .map(url -> (contents, fence) -> snapshots.read(cluster, url, contents));
        }
        if (context.rolledOut().isEmpty()) {
            return Optional.empty();
        }
        return context.deployer()
                .etcd()
                .revive(member.name(), member.generation())
                .map(url -> (contents, fence) -> {
                    EtcdClient survivor = store.client(url, fence);
                    store.scan(survivor, survivor.revision(), contents::put);
                });
    }

    /** Looks for a whole backup first, which an attempt may have left that ended before its success was stored. */
    private Effect.TakenBackup takeOnce(Instant asked, ManifestDraft draft, EtcdAccess store, Runnable fence) {
        String series = draft.history().series();
        String directory = backups.url(draft.cluster() + "/");
        Catalog catalog = backups.catalog(draft.cluster());
        for (BackupName name : catalog.backups()) {
            if (name.isOf(series) && name.time().isAfter(asked)) {
                try {
                    BackupManifest whole = catalog.read(name, Optional.of(Contents.IGNORED));
                    return new Effect.TakenBackup(
                            name, directory, whole.revision(), whole.origin().omitted());
                } catch (InvalidBackupException damaged) {
                    break;
                }
            }
        }
        BackupManifest manifest = draft.ofBackup(catalog);
        EtcdClient etcd = store.connect(fence);
        BackupName name = new BackupName(clock.instant(), series, false);
        return new Effect.TakenBackup(
                name,
                directory,
                upload(draft.cluster(), name, manifest, store, etcd, fence),
                manifest.origin().omitted());
    }

    /** Returns the revision of the data that it has uploaded. */
    private long upload(
            String cluster, BackupName name, BackupManifest draft, EtcdAccess store, EtcdClient etcd, Runnable fence) {
        BackupManifest manifest = draft.at(name.time(), etcd.revision());
        backups.take(cluster, name, manifest, fence, archive -> store.scan(etcd, manifest.revision(), archive));
        return manifest.revision();
    }

    private static void requireFit(EtcdClient unmanaged, String prefix, boolean isNew, long wanted) {
        // This happens when a saved HostedCluster comes back with the annotation of a restore that is long done.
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
}
