package io.hostplane.controlplane.operation;

import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Schedule;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.backup.BackupProperties;
import io.hostplane.support.spec.Specs;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Says when a cluster is backed up without being asked, and how many of its backups stay. A pass makes one.
 *
 * @param schedule empty if it is off
 * @param retention empty if the number is mistyped, so that no backup is deleted
 * @param mistakes in the annotations
 */
record BackupPolicy(
        BackupProperties fleet,
        HostedControlPlane controlPlane,
        OperationState ledger,
        Instant now,
        Optional<Schedule> schedule,
        Optional<Integer> retention,
        Optional<Problem> mistakes) {
    static final String SCHEDULED = "scheduled";

    private static final String DELETION = "before the deletion";
    private static final String HIBERNATION = "before the hibernation";
    /** A backup that is due lets another operation end first, if that ends within this time. */
    private static final Duration COURTESY = Duration.ofMinutes(10);
    /** A backup from before one of these has other keys than the cluster, or other data. */
    private static final Set<Operation> OUTDATING =
            EnumSet.complementOf(EnumSet.of(Operation.BACKUP, Operation.UPGRADE, Operation.REPLACE_MEMBER));

    /** A schedule that is mistyped gives way to the fleet's, so that the backups go on. */
    static BackupPolicy of(
            BackupProperties fleet, HostedControlPlane controlPlane, OperationState ledger, Instant now) {
        Problems mistakes = new Problems();
        Optional<Schedule> schedule = mistakes.attempt(() -> askedSchedule(fleet, controlPlane))
                .orElseGet(() -> Schedule.of(fleet.schedule(), "hostplane.backup.schedule"));
        Optional<Integer> retention = mistakes.attempt(() -> askedRetention(fleet, controlPlane));
        return new BackupPolicy(fleet, controlPlane, ledger, now, schedule, retention, mistakes.combined());
    }

    static Optional<String> deletionRequest(HostedControlPlane controlPlane) {
        return Operation.value(controlPlane, Operation.LAST_BACKUP_REQUESTED);
    }

    /** A backup from after the clean-up has begun would lack the guest's Services and claims. */
    static boolean isBeingCleanedUp(HostedControlPlane controlPlane) {
        return Metadata.annotation(controlPlane, GuestOptions.CLEAN_UP_REQUESTED)
                .isPresent();
    }

    /** Notes since when the control plane is to stop, by this service's own clock. */
    void noteClosing() {
        boolean toSleep = Metadata.isTrue(controlPlane, Operation.HIBERNATE);
        Optional<String> cause =
                deletionRequest(controlPlane).or(() -> Optional.of(HIBERNATION).filter(unused -> toSleep));
        if (!cause.equals(closing().map(OperationState.Closing::cause))) {
            ledger.closing =
                    cause.map(it -> new OperationState.Closing(it, now)).orElse(null);
        }
    }

    /** The request of a deletion that need wait no longer. */
    Optional<String> answeredDeletion() {
        return deletionRequest(controlPlane)
                .filter(request -> !fleet.hasStore()
                        || closing()
                                .filter(it -> it.cause().equals(request) && !lacks(it.since()))
                                .isPresent());
    }

    /** Why a backup is due, in the words that its condition quotes. */
    Optional<String> due(boolean etcdServes) {
        if (!fleet.hasStore() || isBeingCleanedUp(controlPlane)) {
            return Optional.empty();
        }
        if (deletionRequest(controlPlane).isPresent()) {
            return Optional.of(DELETION).filter(unused -> answeredDeletion().isEmpty());
        }
        return ledger.task(Operation.UPGRADE)
                .filter(upgrade -> upgrade.step() == Step.AWAIT_BACKUP && lacks(upgrade.began()))
                .map(upgrade -> "before the upgrade to " + Specs.version(upgrade.request()))
                .or(() -> routine()
                        .filter(unused -> etcdServes
                                && Precedence.obstacle(Operation.BACKUP, ledger).isEmpty()));
    }

    /** {@link Instant#MAX} if the schedule is off. However many times were missed, one backup makes up for all. */
    Instant nextScheduled() {
        return schedule.map(it -> it.firstAfter(ledger.backedUpTo)).orElse(Instant.MAX);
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
        if (closing().filter(it -> lacks(it.since())).isPresent()) {
            return Optional.of(HIBERNATION);
        }
        if (ledger.tasks.values().stream()
                .anyMatch(task -> task.began().plus(COURTESY).isAfter(now))) {
            return Optional.empty();
        }
        if (!now.isBefore(nextScheduled())) {
            return Optional.of(SCHEDULED);
        }
        return ledger.outcomes.entrySet().stream()
                .filter(it -> OUTDATING.contains(it.getKey())
                        && it.getValue().done()
                        && lacks(it.getValue().at()))
                .map(it -> "after " + it.getKey().title())
                .findFirst();
    }

    private boolean lacks(Instant time) {
        return ledger.backedUpTo.isBefore(time);
    }

    private Optional<OperationState.Closing> closing() {
        return Optional.ofNullable(ledger.closing);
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
