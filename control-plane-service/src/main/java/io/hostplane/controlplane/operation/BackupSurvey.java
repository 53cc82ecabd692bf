package io.hostplane.controlplane.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Lineage;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks the store what it holds under a cluster's name, and says how the cluster's backups stand. */
record BackupSurvey(Backups backups) {
    private static final Duration INTERVAL = Duration.ofHours(1);
    /** The fleet's backups fall due together, and two are taken at a time. */
    private static final Duration OVERDUE = Duration.ofHours(1);

    private static final int LISTED = 1000;

    /**
     * What the store held.
     *
     * @param open the backups that the cluster may have
     * @param predecessors the latest of each earlier cluster among those
     * @param foreign whether there are some of an earlier namespace
     * @param hasCopy whether another management cluster may run a copy of the cluster
     */
    private record Found(
            List<BackupName> open, boolean hasKeys, List<BackupName> predecessors, boolean foreign, boolean hasCopy) {}

    /** Brings the ledger and the status annotations in line with the store, and returns the conditions. While the store is silent, the last word stands. */
    List<Verdict> run(OperationContext turn, Map<String, String> annotations) {
        OperationState ledger = turn.ledger();
        Optional<String> copyCheck = Metadata.annotation(turn.controlPlane(), GuestOptions.COPY_CHECK_REQUESTED);
        Optional<Found> found = backups.properties().hasStore()
                ? new Problems().attempt(() -> survey(turn, copyCheck)).flatMap(it -> it)
                : Optional.of(new Found(List.of(), false, List.of(), false, false));
        found.ifPresent(it -> {
            ledger.backups = listed(it.open().stream().map(BackupName::toString).toList());
            ledger.backedUpTo = it.open().stream()
                    .filter(name -> name.isOf(ledger.series))
                    .map(BackupName::time)
                    .max(Comparator.naturalOrder())
                    .orElse(Instant.EPOCH);
            ledger.savedKeys = it.hasKeys() ? ledger.savedKeys : "";
            annotations.compute(StatusAnnotations.HAS_COPY, (name, old) -> it.hasCopy() ? "true" : null);
            annotations.compute(StatusAnnotations.COPY_CHECK_ANSWERED, (name, old) -> copyCheck.orElse(null));
        });
        Optional<Verdict> predecessors = found.map(BackupSurvey::predecessors)
                .orElseGet(() -> Condition.find(
                                turn.controlPlane().status().conditions(), ConditionTypes.PREDECESSOR_BACKUPS)
                        .map(last -> Verdict.repeating(last, Verdict.Tone.NEUTRAL)));
        return Stream.concat(Stream.of(backedUp(turn.backupPolicy())), predecessors.stream())
                .toList();
    }

    static Verdict backedUp(BackupPolicy policy) {
        String type = ConditionTypes.BACKED_UP;
        OperationState ledger = policy.ledger();
        if (!policy.fleet().hasStore()) {
            return Verdict.neutral(
                    type,
                    false,
                    Reasons.NO_BACKUP_STORE,
                    "If this cluster is deleted or loses its data, there is no way back. " + Backups.NO_STORE + ".");
        }
        boolean hasBackup = ledger.backedUpTo.isAfter(Instant.EPOCH);
        String newest = hasBackup
                ? "The newest backup holds the data of %s.".formatted(StatusAnnotations.text(ledger.backedUpTo))
                : "The cluster has no backup yet.";
        if (policy.schedule().isEmpty()) {
            return Verdict.neutral(
                    type,
                    false,
                    Reasons.BACKUPS_OFF,
                    "%s The schedule is off; the annotation %s sets one.".formatted(newest, Operation.BACKUP_SCHEDULE));
        }
        if (!hasBackup) {
            return Verdict.neutral(
                    type, false, Reasons.NO_BACKUP_YET, newest + " The first is taken once it has started.");
        }
        // A hibernated cluster's data does not change.
        boolean sleepsSaved =
                ledger.asleep && ledger.closing != null && !ledger.backedUpTo.isBefore(ledger.closing.since());
        if (!sleepsSaved && policy.nextScheduled().isBefore(policy.now().minus(OVERDUE))) {
            return Verdict.bad(
                    type,
                    false,
                    new Problem(
                            Reasons.BACKUP_OVERDUE,
                            "%s Another was due at %s. No backup is taken during a pause or a hibernation, or while etcd is down; else the condition %s has the cause."
                                    .formatted(newest, policy.nextScheduled(), Operation.BACKUP.condition())));
        }
        return Verdict.neutral(type, true, Reasons.AS_EXPECTED, newest);
    }

    /** The newest, of names that begin with the oldest. */
    static List<String> listed(List<String> names) {
        return names.subList(Math.max(0, names.size() - LISTED), names.size());
    }

    private Optional<Found> survey(OperationContext turn, Optional<String> copyCheck) {
        OperationState ledger = turn.ledger();
        String cluster = turn.cluster();
        String series = ledger.series;
        Ownership.Query query = Ownership.Query.of(turn);
        // With each of our own changes to the store the job is another, so no answer is older than the ledger.
        // Nor is one older than a deletion's question for copies.
        String job = "survey %s %s %s %s"
                .formatted(
                        ledger.identity,
                        copyCheck,
                        ledger.savedKeys,
                        ledger.outcomes.values().stream()
                                .map(OperationState.Outcome::at)
                                .max(Comparator.naturalOrder()));
        return turn.jobs().every(INTERVAL, job, fence -> {
            Catalog catalog = backups.catalog(cluster);
            if (catalog.series().stream().allMatch(series::equals)) {
                return new Found(catalog.backups(), catalog.hasKeysOf(series), List.of(), false, false);
            }
            Ownership ownership = query.fetch();
            List<Lineage> open = ownership.open(catalog);
            return new Found(
                    catalog.backups().stream()
                            .filter(name -> name.series().equals(series)
                                    || open.stream()
                                            .anyMatch(
                                                    lineage -> lineage.backups().contains(name)))
                            .toList(),
                    catalog.hasKeysOf(series),
                    open.stream()
                            .filter(lineage -> !ownership.isOwn(lineage))
                            .flatMap(lineage -> lineage.latest().stream())
                            .toList(),
                    catalog.lineages().stream()
                            .anyMatch(lineage ->
                                    !open.contains(lineage) && lineage.latest().isPresent()),
                    catalog.hasCopy(series, ownership::isOwn, ownership.management()));
        });
    }

    private static Optional<Verdict> predecessors(Found found) {
        String type = ConditionTypes.PREDECESSOR_BACKUPS;
        return found.predecessors().stream()
                .max(Comparator.comparing(BackupName::time))
                .map(newest ->
                        "An earlier cluster of this name has backups, and this one does not have its data. To bring it back, delete this one, and create it with the annotation %s: %s."
                                .formatted(Operation.RESTORE.annotation().orElseThrow(), newest))
                .or(() -> Optional.of(
                                "A cluster of this name in an earlier namespace has backups. An administrator of the management cluster can restore them.")
                        .filter(unused -> found.foreign()))
                .map(message -> Verdict.bad(type, true, new Problem(type, message)));
    }
}
