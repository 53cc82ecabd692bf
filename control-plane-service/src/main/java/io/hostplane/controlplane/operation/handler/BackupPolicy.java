package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.Schedule;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.backup.BackupProperties;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.support.spec.Specs;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Says when a cluster is backed up without being asked, and how many of its backups stay.
 *
 * @param schedule empty if it is off
 * @param retention empty if the number is mistyped, so that no backup is deleted
 * @param mistakes what is wrong with the annotations
 */
public record BackupPolicy(
        BackupProperties fleet,
        HostedControlPlane controlPlane,
        OperationState state,
        Instant now,
        Optional<Schedule> schedule,
        Optional<Integer> retention,
        Optional<Problem> mistakes) {
    static final String SCHEDULED = "scheduled";

    private static final String DELETION = "before the deletion";
    private static final String HIBERNATION = "before the hibernation";
    /** The fleet's backups fall due together and two are taken at a time, so a backup may be this late. */
    private static final Duration OVERDUE = Duration.ofHours(1);
    /** A backup that is due lets another operation end first, if that ends within this time. */
    private static final Duration COURTESY = Duration.ofMinutes(10);
    /** A backup from before one of these operations has other keys than the cluster, or other data. */
    private static final Set<Operation> OUTDATING =
            EnumSet.complementOf(EnumSet.of(Operation.BACKUP, Operation.UPGRADE, Operation.REPLACE_MEMBER));

    /** A schedule that is mistyped gives way to the fleet's, so that the backups go on. */
    public static BackupPolicy of(
            BackupProperties fleet, HostedControlPlane controlPlane, OperationState state, Instant now) {
        Problems mistakes = new Problems();
        Optional<Schedule> schedule = mistakes.attempt(() -> askedSchedule(fleet, controlPlane))
                .orElseGet(() -> Schedule.of(fleet.schedule(), "hostplane.backup.schedule"));
        Optional<Integer> retention = mistakes.attempt(() -> askedRetention(fleet, controlPlane));
        return new BackupPolicy(fleet, controlPlane, state, now, schedule, retention, mistakes.combined());
    }

    static Optional<String> deletionRequest(HostedControlPlane controlPlane) {
        return Operation.value(controlPlane, Operation.LAST_BACKUP_REQUESTED);
    }

    /** A backup from after the clean-up has begun would lack the guest's Services and claims. */
    static boolean isBeingCleanedUp(HostedControlPlane controlPlane) {
        return Metadata.annotation(controlPlane, GuestOptions.CLEAN_UP_REQUESTED)
                .isPresent();
    }

    /** Returns the state with a record of since when the control plane is to stop, by this service's own clock. */
    static OperationState withClosing(Observation observed) {
        HostedControlPlane controlPlane = observed.controlPlane();
        Optional<String> cause = deletionRequest(controlPlane)
                .or(() -> Metadata.isTrue(controlPlane, Operation.HIBERNATE)
                        ? Optional.of(HIBERNATION)
                        : Optional.empty());
        OperationState state = observed.state();
        if (cause.equals(state.closing().map(OperationState.Closing::cause))) {
            return state;
        }
        return state.with(next -> next.closing =
                cause.map(it -> new OperationState.Closing(it, observed.now())).orElse(null));
    }

    /** Returns the request of a deletion that has its last backup, or can have none. */
    public Optional<String> answeredDeletion() {
        return deletionRequest(controlPlane)
                .filter(request -> !fleet.hasStore()
                        || state.closing()
                                .filter(it -> it.cause().equals(request) && !lacks(it.since()))
                                .isPresent());
    }

    /** Returns why a backup is due, in the words that its condition quotes. */
    Optional<String> due(boolean etcdServes) {
        if (!fleet.hasStore() || isBeingCleanedUp(controlPlane)) {
            return Optional.empty();
        }
        if (deletionRequest(controlPlane).isPresent()) {
            return answeredDeletion().isEmpty() ? Optional.of(DELETION) : Optional.empty();
        }
        return state.task(Operation.UPGRADE)
                .filter(upgrade -> upgrade.step() == Step.AWAIT_BACKUP && lacks(upgrade.began()))
                .map(upgrade -> "before the upgrade to " + Specs.version(upgrade.request()))
                .or(() -> etcdServes
                                && Precedence.obstacle(Operation.BACKUP, state).isEmpty()
                        ? routine()
                        : Optional.empty());
    }

    /** The result is empty if the schedule is off. However many times were missed, one backup makes up for all. */
    Optional<Instant> nextScheduled() {
        return schedule.map(it -> it.firstAfter(state.backedUpTo()));
    }

    /** Returns the condition that says whether the cluster's backups are up to date. */
    public Verdict backedUp() {
        String type = ConditionTypes.BACKED_UP;
        if (!fleet.hasStore()) {
            return Verdict.neutral(
                    type,
                    false,
                    Reasons.NO_BACKUP_STORE,
                    "If this cluster is deleted or loses its data, there is no way back. " + Backups.NO_STORE + ".");
        }
        boolean hasBackup = state.backedUpTo().isAfter(Instant.EPOCH);
        String newest = hasBackup
                ? "The newest backup holds the data of %s.".formatted(StatusAnnotations.text(state.backedUpTo()))
                : "The cluster has no backup yet.";
        if (schedule.isEmpty()) {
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
        boolean sleepsSaved = state.asleep()
                && state.closing().filter(it -> !lacks(it.since())).isPresent();
        if (!sleepsSaved && nextScheduled().orElseThrow().isBefore(now.minus(OVERDUE))) {
            return Verdict.bad(
                    type,
                    false,
                    new Problem(
                            Reasons.BACKUP_OVERDUE,
                            "%s Another was due at %s. No backup is taken during a pause or a hibernation, or while etcd is down; else the condition %s has the cause."
                                    .formatted(newest, nextScheduled().orElseThrow(), Operation.BACKUP.condition())));
        }
        return Verdict.neutral(type, true, Reasons.AS_EXPECTED, newest);
    }

    /** Throws a {@link Problem} for an annotation that is mistyped. */
    void check() {
        mistakes.ifPresent(problem -> {
            throw problem;
        });
    }

    private Optional<String> routine() {
        if (schedule().isEmpty()) {
            return Optional.empty();
        }
        if (state.closing().filter(it -> lacks(it.since())).isPresent()) {
            return Optional.of(HIBERNATION);
        }
        if (state.tasks().values().stream()
                .anyMatch(task -> task.began().plus(COURTESY).isAfter(now))) {
            return Optional.empty();
        }
        if (!now.isBefore(nextScheduled().orElseThrow())) {
            return Optional.of(SCHEDULED);
        }
        return state.outcomes().entrySet().stream()
                .filter(it -> OUTDATING.contains(it.getKey())
                        && it.getValue().done()
                        && lacks(it.getValue().at()))
                .map(it -> "after " + it.getKey().title())
                .findFirst();
    }

    private boolean lacks(Instant time) {
        return state.backedUpTo().isBefore(time);
    }

    private static Optional<Schedule> askedSchedule(BackupProperties fleet, HostedControlPlane controlPlane) {
        return Specs.valid(() -> Schedule.of(
                Operation.value(controlPlane, Operation.BACKUP_SCHEDULE).orElse(fleet.schedule()),
                "The annotation " + Operation.BACKUP_SCHEDULE));
    }

    private static int askedRetention(BackupProperties fleet, HostedControlPlane controlPlane) {
        return Operation.value(controlPlane, Operation.BACKUP_RETENTION)
                .map(text ->
                        Specs.valid(() -> Operation.retention(text, "The annotation " + Operation.BACKUP_RETENTION)))
                .orElse(fleet.retention());
    }
}
