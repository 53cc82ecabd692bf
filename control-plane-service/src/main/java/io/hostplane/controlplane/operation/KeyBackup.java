package io.hostplane.controlplane.operation;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Lineage;
import io.hostplane.controlplane.operation.handler.Restore;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.secret.LostKeys;
import io.hostplane.controlplane.secret.SavedKeys;
import io.hostplane.pki.Sha256;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps a copy of a cluster's present keys in the store, and brings a lost Secret back from there without touching etcd. */
record KeyBackup(Backups backups) {
    private static final Duration RETRY = Duration.ofSeconds(30);

    /** The new {@link OperationState#savedKeys}, and whether a copy of the keys is still on its way. */
    record Saved(String digest, boolean pending) {}

    /** Saves the keys if they have changed. A store that fails holds no rotation up: the backup after the rotation reports the failure. */
    Saved save(OperationContext context) {
        OperationState state = context.state();
        Saved unchanged = new Saved(state.savedKeys(), false);
        if (!backups.properties().hasStore() || context.rolledOut().isEmpty()) {
            return unchanged;
        }
        SavedKeys keys = SavedKeys.of(context.rolledOut().get().secrets());
        String digest = Sha256.of(keys.digest() + backups.destination());
        if (digest.equals(state.savedKeys())) {
            return unchanged;
        }
        ManifestDraft draft = ManifestDraft.of(context, keys);
        String series = state.series();
        try {
            boolean saved = context.jobs()
                    .once("keys " + digest, fence -> {
                        backups.saveKeys(draft.cluster(), series, draft.ofKeys(), fence);
                        return true;
                    })
                    .isPresent();
            return new Saved(saved ? digest : "", !saved);
        } catch (Problem failure) {
            return unchanged;
        }
    }

    /** Like {@link #recover}, and throws a {@link Problem} if the store lacks a lost key. */
    void requireRecovered(OperationContext context) {
        List<String> missing = recover(context).orElse(List.of());
        if (!missing.isEmpty() && backups.properties().hasStore()) {
            throw new Problem(Reasons.KEY_MATERIAL_LOST, Restore.keysNotSaved(context.namespace(), missing));
        }
    }

    /** Returns the Secrets that are missing and cannot be had; empty while the store is searched. Throws a {@link Problem} if that fails. */
    Optional<List<String>> recover(OperationContext context) {
        OperationState state = context.state();
        LostKeys lost = context.lostKeys();
        List<String> missing = context.rolledOut().isPresent() ? List.of() : lost.missing();
        if (missing.isEmpty() || !backups.properties().hasStore()) {
            return Optional.of(missing);
        }
        String cluster = context.cluster();
        Ownership.Query query = Ownership.Query.of(context);
        String encryptedWith = state.encryptedWith();
        String series = state.series();
        return context.jobs()
                .every(RETRY, "recover %s %s".formatted(missing, state.keys()), fence -> {
                    Catalog catalog = backups.catalog(cluster);
                    Ownership ownership = query.fetch();
                    return lost.find(
                            missing,
                            catalog.lineages().stream()
                                    .filter(ownership::isOwn)
                                    // The cluster's own series come first, since a copy may have newer keys.
                                    .flatMap(lineage -> Stream.of(
                                            catalog.onwardFrom(series, lineage, ownership.management()), lineage))
                                    .flatMap(lineage -> keysOf(catalog, lineage))
                                    .iterator(),
                            encryptedWith);
                })
                .map(found -> {
                    found.restore(context.applier(), context.namespace());
                    return missing.stream()
                            .filter(name -> !found.secrets().containsKey(name))
                            .toList();
                });
    }

    /** Returns the undamaged keys of a lineage, the newest first. */
    static Stream<SavedKeys> keysOf(Catalog catalog, Lineage lineage) {
        return catalog.manifestsOf(lineage)
                .map(manifest -> new SavedKeys(manifest.secrets()))
                .filter(SavedKeys::areWhole);
    }
}
