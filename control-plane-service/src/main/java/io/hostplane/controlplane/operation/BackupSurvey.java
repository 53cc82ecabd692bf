package io.hostplane.controlplane.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Lineage;
import io.hostplane.controlplane.operation.state.OperationState;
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

    /** The state, in line with the store, and the conditions about backups. */
    record Result(OperationState state, List<Verdict> verdicts) {}

    /** Also brings the status annotations in line with the store. While the store does not answer, its last answer stands. */
    Result run(OperationContext context, Map<String, String> annotations) {
        Optional<String> copyCheck = Metadata.annotation(context.controlPlane(), GuestOptions.COPY_CHECK_REQUESTED);
        Optional<Found> found = backups.properties().hasStore()
                ? new Problems().attempt(() -> survey(context, copyCheck)).flatMap(it -> it)
                : Optional.of(new Found(List.of(), false, List.of(), false, false));
        OperationState state = found.map(it -> withBackups(context.state(), it)).orElse(context.state());
        found.ifPresent(it -> {
            annotations.compute(StatusAnnotations.HAS_COPY, (name, old) -> it.hasCopy() ? "true" : null);
            annotations.compute(StatusAnnotations.COPY_CHECK_ANSWERED, (name, old) -> copyCheck.orElse(null));
        });
        Optional<Verdict> predecessors = found.map(BackupSurvey::predecessors)
                .orElseGet(() -> Condition.find(
                                context.controlPlane().status().conditions(), ConditionTypes.PREDECESSOR_BACKUPS)
                        .map(last -> Verdict.repeating(last, Verdict.Tone.NEUTRAL)));
        Verdict backedUp = context.observed().with(state).backupPolicy().backedUp();
        return new Result(
                state, Stream.concat(Stream.of(backedUp), predecessors.stream()).toList());
    }

    private static OperationState withBackups(OperationState state, Found found) {
        return state.with(next -> {
            next.backups =
                    listed(found.open().stream().map(BackupName::toString).toList());
            next.backedUpTo = found.open().stream()
                    .filter(name -> name.isOf(state.series()))
                    .map(BackupName::time)
                    .max(Comparator.naturalOrder())
                    .orElse(Instant.EPOCH);
            next.savedKeys = found.hasKeys() ? state.savedKeys() : "";
        });
    }

    /** Returns as many of the newest names as the state lists. The names are sorted, the oldest first. */
    static List<String> listed(List<String> names) {
        return names.subList(Math.max(0, names.size() - LISTED), names.size());
    }

    private Optional<Found> survey(OperationContext context, Optional<String> copyCheck) {
        OperationState state = context.state();
        String cluster = context.cluster();
        String series = state.series();
        Ownership.Query query = Ownership.Query.of(context);
        // The job's name changes with each of our own writes to the store, and when a deletion asks whether the cluster
        // has a copy.
        // So no answer is older than the state, or than that question.
        String job = "survey %s %s %s %s"
                .formatted(
                        state.identity(),
                        copyCheck,
                        state.savedKeys(),
                        state.outcomes().values().stream()
                                .map(OperationState.Outcome::at)
                                .max(Comparator.naturalOrder()));
        return context.jobs().every(INTERVAL, job, fence -> {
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
                .or(
                        () -> !found.foreign()
                                ? Optional.empty()
                                : Optional.of(
                                        "A cluster of this name in an earlier namespace has backups. An administrator of the management cluster can restore them."))
                .map(message -> Verdict.bad(type, true, new Problem(type, message)));
    }
}
