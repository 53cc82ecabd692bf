package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.controlplane.backup.BackupManifest;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Contents;
import io.hostplane.controlplane.backup.InvalidBackupException;
import io.hostplane.controlplane.backup.Latest;
import io.hostplane.controlplane.backup.Lineage;
import io.hostplane.controlplane.operation.handler.Effect;
import io.hostplane.controlplane.operation.handler.Upgrade;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.secret.SavedKeys;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Optional;

/**
 * Finds the backup that is asked for, and reads all of it before anything is touched.
 *
 * @param isNew whether the cluster has had no keys yet, so that it can become any
 * @param recovering whether it has lost its quorum, and so means its own data whatever namesakes it has had
 */
record BackupCheck(
        String request,
        Ownership.Query query,
        String series,
        boolean isNew,
        boolean recovering,
        KubernetesVersion version,
        List<String> serviceNetwork) {

    static BackupCheck of(OperationContext context, String request) {
        Optional<OperationState.Releases> releases = context.state().releases();
        Ownership.Query query = Ownership.Query.of(context);
        return new BackupCheck(
                request,
                query,
                context.state().series(),
                releases.isEmpty()
                        && query.root().isEmpty()
                        && context.state().keys().isEmpty(),
                context.state().rebuilding().equals(Optional.of(Operation.RECOVER_QUORUM)),
                Specs.version(releases.map(OperationState.Releases::servers)
                        .orElse(context.controlPlane().getSpec().releaseImage())),
                context.serviceNetwork());
    }

    /** This blocks. It throws {@link InvalidBackupException}, whose message is then a whole sentence. */
    Effect.UsableBackup run(Backups backups, String asked) {
        Catalog catalog = backups.catalog(query.cluster());
        Ownership ownership = query.fetch();
        List<Lineage> open = ownership.open(catalog);
        if (isNew
                && open.stream().allMatch(lineage -> lineage.backups().isEmpty())
                && catalog.lineages().stream()
                        .anyMatch(lineage -> !lineage.backups().isEmpty())) {
            throw new InvalidBackupException("The backups under this name " + ofEarlierNamespace("were") + ".");
        }

        Latest latest = new Latest(catalog, Optional.of(series), ownership.management());
        List<Lineage> own = open.stream().filter(ownership::isOwn).toList();
        BackupName name =
                catalog.choose(asked, isNew ? open : own, () -> recovering ? latest.of(own) : latest.among(open));
        BackupManifest manifest = catalog.read(name, Optional.empty());
        Lineage lineage = open.stream()
                .filter(it -> it.backups().contains(name))
                .findFirst()
                .orElseThrow(() -> refusal(name, ofEarlierNamespace("was")));
        complaint(own.contains(lineage), manifest).ifPresent(complaint -> {
            throw refusal(name, complaint);
        });
        Lineage onward = catalog.onwardFrom(name.series(), lineage, ownership.management());
        requireNewRequest(onward, name);
        SavedKeys ofData = new SavedKeys(manifest.secrets());
        SavedKeys newest = KeyBackup.keysOf(catalog, onward).findFirst().orElse(ofData);
        return new Effect.UsableBackup(
                name,
                catalog.read(name, Optional.of(Contents.IGNORED)),
                newest.decrypting(ofData),
                onward.newest().origin());
    }

    /** The manifest of a deleted cluster may still hold a restore that the cluster has long outlived. */
    private void requireNewRequest(Lineage lineage, BackupName name) {
        lineage.latest()
                .filter(latest -> isNew
                        && latest.time().isAfter(name.time())
                        && OperationState.holds(lineage.newest().origin().requests(), Operation.RESTORE, request))
                .ifPresent(latest -> {
                    throw refusal(
                            name,
                            "was asked for before, and its cluster has run on since. For its last data, ask for %s. To go back all the same, put %s and any text after the name"
                                    .formatted(latest, Operation.REMARK));
                });
    }

    private Optional<String> complaint(boolean isOwn, BackupManifest manifest) {
        KubernetesVersion written = Specs.version(manifest.release());
        if (!isNew && !isOwn) {
            return Optional.of(
                    "is of another cluster of this name. To bring that one back, delete this one and create it with the annotation");
        }
        if (!Upgrade.reads(version, written)) {
            return Optional.of("is of %s, which %s cannot read. Restore it into a new cluster of that version"
                    .formatted(written, version));
        }
        return manifest.serviceNetwork().equals(serviceNetwork)
                ? Optional.empty()
                : Optional.of("has Services in %s. Create the cluster with that as spec.networking.serviceNetwork"
                        .formatted(String.join(", ", manifest.serviceNetwork())));
    }

    private String ofEarlierNamespace(String verb) {
        return verb
                + " taken in an earlier namespace of this name, which may have been another tenant's. Have an administrator run 'hostplane backup %s --grant BACKUP', and ask again"
                        .formatted(query.cluster());
    }

    private static InvalidBackupException refusal(BackupName name, String complaint) {
        return new InvalidBackupException("Backup %s %s.".formatted(name, complaint));
    }
}
