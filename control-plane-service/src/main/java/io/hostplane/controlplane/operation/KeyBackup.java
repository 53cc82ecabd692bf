package io.hostplane.controlplane.operation;

import static java.util.stream.Collectors.joining;

import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Lineage;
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

    /** Returns whether a copy is on its way. A store that fails holds no rotation up: the backup that follows one reports it. */
    boolean save(OperationContext turn) {
        OperationState ledger = turn.ledger();
        if (!backups.properties().hasStore() || turn.rolledOut().isEmpty()) {
            return false;
        }
        SavedKeys keys = SavedKeys.of(turn.rolledOut().get().secrets());
        String digest = Sha256.of(keys.digest() + backups.destination());
        if (digest.equals(ledger.savedKeys)) {
            return false;
        }
        ManifestDraft draft = ManifestDraft.of(turn, keys);
        String series = ledger.series;
        try {
            boolean saved = turn.jobs()
                    .once("keys " + digest, fence -> {
                        backups.saveKeys(draft.cluster(), series, draft.ofKeys(), fence);
                        return true;
                    })
                    .isPresent();
            ledger.savedKeys = saved ? digest : "";
            return !saved;
        } catch (Problem failure) {
            return false;
        }
    }

    /** Returns the Secrets that are missing and cannot be had; empty while the store is searched. Throws a {@link Problem} if that fails. */
    Optional<List<String>> recover(OperationContext turn) {
        OperationState ledger = turn.ledger();
        LostKeys lost = turn.lostKeys();
        List<String> missing = turn.rolledOut().isPresent() ? List.of() : lost.missing();
        if (missing.isEmpty() || !backups.properties().hasStore()) {
            return Optional.of(missing);
        }
        String cluster = turn.cluster();
        Ownership.Query query = Ownership.Query.of(turn);
        String encryptedWith = ledger.encryptedWith;
        String series = ledger.series;
        return turn.jobs()
                .every(RETRY, "recover %s %s".formatted(missing, ledger.keys), fence -> {
                    Catalog catalog = backups.catalog(cluster);
                    Ownership ownership = query.fetch();
                    return lost.find(
                            missing,
                            catalog.lineages().stream()
                                    .filter(ownership::isOwn)
                                    // Its own come first, since a copy's may be newer.
                                    .flatMap(lineage -> Stream.of(
                                            catalog.onwardFrom(series, lineage, ownership.management()), lineage))
                                    .flatMap(lineage -> keysOf(catalog, lineage))
                                    .iterator(),
                            encryptedWith);
                })
                .map(found -> {
                    found.restore(turn.applier(), turn.namespace());
                    return missing.stream()
                            .filter(name -> !found.secrets().containsKey(name))
                            .toList();
                });
    }

    /** The newest first. */
    static Stream<SavedKeys> keysOf(Catalog catalog, Lineage lineage) {
        return catalog.manifestsOf(lineage)
                .map(manifest -> new SavedKeys(manifest.secrets()))
                .filter(SavedKeys::areWhole);
    }

    static String notSaved(OperationContext turn, List<String> missing) {
        return "No backup holds the present key of %s, and a key that was retired is never taken."
                .formatted(missing.stream()
                        .map(name -> "Secret " + turn.namespace() + "/" + name)
                        .collect(joining(" or ")));
    }
}
