package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.api.value.Cidr;
import io.hostplane.common.etcd.EtcdClient;
import io.hostplane.common.spec.Specs;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Manifest;
import io.hostplane.controlplane.backup.Schedule;
import io.hostplane.controlplane.secret.SavedKeys;
import io.hostplane.pki.Sha256;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Takes a backup on demand, on a schedule, and before an upgrade. */
record Backup(Backups backups) implements Procedure {
    static final String NO_BUCKET =
            "There is no bucket for backups. Set hostplane.backup.bucket and its keys on control-plane-service, and ask again.";

    private static final String BEFORE_UPGRADE = "before the upgrade to ";
    private static final String SCHEDULED = "scheduled";
    private static final int LISTED = 1000;

    /** Within this time, another attempt overwrites what a crash has left. Later, the name would mislead. */
    private static final Duration SAME_NAME = Duration.ofMinutes(10);

    private record Taken(String name, Manifest manifest, List<String> left) {}

    /** As yet without a revision. */
    static Manifest manifest(Turn turn) {
        return new Manifest(
                turn.ledger().identity,
                turn.now(),
                turn.ledger()
                        .releases()
                        .map(Ledger.Releases::serversRan)
                        .orElse(turn.controlPlane().getSpec().releaseImage()),
                serviceNetwork(turn),
                0,
                SavedKeys.of(turn.applier(), turn.namespace()).secrets());
    }

    static List<String> serviceNetwork(Turn turn) {
        return Specs.networks(turn.controlPlane().getSpec().networking()).services().stream()
                .map(Cidr::toString)
                .toList();
    }

    /** Blocks. */
    static Manifest take(Backups backups, String cluster, String name, Manifest draft, Store store, Runnable fence) {
        EtcdClient etcd = store.connect(fence);
        Manifest manifest = draft.at(draft.takenAt(), etcd.revision());
        backups.take(cluster, name, manifest, fence, archive -> store.scan(etcd, manifest.revision(), archive));
        return manifest;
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
    public Optional<String> due(Turn turn) {
        Ledger ledger = turn.ledger();
        Optional<String> asked = Procedure.super.due(turn);
        if (asked.isPresent() || ledger.task(operation()).isPresent()) {
            return asked;
        }
        if (!scheduleText(turn).equals(ledger.schedule)) {
            ledger.schedule = scheduleText(turn);
            ledger.scheduledUpTo = turn.now();
        }
        return ledger.task(Operation.UPGRADE)
                .filter(upgrade -> upgrade.step() == Step.AWAIT_BACKUP
                        && ledger.backedUpTo.isBefore(upgrade.began())
                        && backups.properties().hasBucket())
                .map(upgrade -> BEFORE_UPGRADE + Specs.version(upgrade.request()))
                .or(() -> Optional.of(SCHEDULED).filter(unused -> !turn.now().isBefore(nextDue(turn))));
    }

    /** So that a request need not wait for the next attempt of one that fails. */
    @Override
    public boolean yieldsTo(Task running, String request) {
        return true;
    }

    /** However many were missed, one is taken. */
    @Override
    public void begin(Turn turn, String request) {
        operation()
                .requestIn(turn.controlPlane())
                .ifPresent(asked -> turn.ledger().handled.put(operation(), asked));
        turn.ledger().scheduledUpTo = turn.now();
    }

    @Override
    public Instant nextDue(Turn turn) {
        return Specs.valid(() -> Schedule.of(scheduleText(turn), "The annotation " + Operation.BACKUP_SCHEDULE))
                .map(schedule -> schedule.firstAfter(turn.ledger().scheduledUpTo))
                .orElse(Instant.MAX);
    }

    @Override
    public Next advance(Turn turn, Task task) {
        if (!backups.properties().hasBucket()) {
            return Next.refuse(NO_BUCKET);
        }
        Ledger ledger = turn.ledger();
        String cluster = turn.cluster();
        String series = ledger.series;
        String name =
                Backups.name(task.began().plus(SAME_NAME).isAfter(turn.now()) ? task.began() : turn.now(), series);
        int keep = retention(turn);
        Manifest draft = manifest(turn);
        Store store = Store.of(turn);
        // A job that has waited must not go on with keys that a rotation has left behind.
        String job =
                "backup %s %s".formatted(task.began(), Sha256.of(draft.secrets().toString()));
        return turn.jobs()
                .transfer(
                        job,
                        fence -> new Taken(
                                name,
                                take(backups, cluster, name, draft, store, fence),
                                backups.expire(cluster, series, keep, fence)))
                .map(taken -> {
                    ledger.backedUpTo = taken.manifest().takenAt();
                    ledger.revision = Math.max(ledger.revision, taken.manifest().revision());
                    ledger.backups = listed(taken.left());
                    return Next.done(
                            "Backup %s is in %s, and verified.".formatted(taken.name(), backups.url(cluster + "/")));
                })
                .orElse(Next.WAIT);
    }

    /** The newest, of names that begin with the oldest. */
    static List<String> listed(List<String> names) {
        return names.subList(Math.max(0, names.size() - LISTED), names.size());
    }

    private String scheduleText(Turn turn) {
        return Operation.value(turn.controlPlane(), Operation.BACKUP_SCHEDULE)
                .orElse(backups.properties().schedule());
    }

    private int retention(Turn turn) {
        return Operation.value(turn.controlPlane(), Operation.BACKUP_RETENTION)
                .map(text -> {
                    if (!text.matches("[1-9]\\d{0,3}")) {
                        throw Problem.invalid("The annotation %s holds '%.20s'. Write a number from 1 to 9999."
                                .formatted(Operation.BACKUP_RETENTION, text));
                    }
                    return Integer.parseInt(text);
                })
                .orElse(backups.properties().retention());
    }
}
