package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.BACKUP;
import static io.hostplane.api.Operation.RESTORE;
import static io.hostplane.controlplane.operation.handler.Scenario.NOON;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.GuestOptions;
import io.hostplane.api.Operation;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BackupTest {
    private static final BackupName NAME = new BackupName(NOON.plusSeconds(1), "5e71e5", false);
    private static final Effect<?> TAKE = new Effect.TakeBackup(NOON, Optional.of(4));

    private final Scenario cluster = new Scenario().annotate(Operation.BACKUP_RETENTION, "4");

    @Test
    void recordsTheBackupOnceItIsVerified() {
        cluster.ask(BACKUP, "1").expect(BACKUP, Step.UPLOAD).expect(BACKUP, Step.UPLOAD, TAKE);
        cluster.expectFailure(BACKUP, Effect.TakeBackup.class);
        cluster.answer(Effect.TakeBackup.class, Optional.of(new Effect.TakenBackup(NAME, "s3://b/c/", 42, List.of())))
                .expectDone(BACKUP, "Backup 20300101-120001.000-5e71e5 is in s3://b/c/, and verified.", TAKE);
        assertThat(cluster.state.backedUpTo()).isEqualTo(NAME.time());
        assertThat(cluster.state.backups()).containsExactly("20300101-120001.000-5e71e5");
        assertThat(cluster.state.revision()).isEqualTo(42);
    }

    @Test
    void namesWhatItHadNoRoomForAndNeverLowersTheRevision() {
        cluster.given(next -> next.revision = 99)
                .at(BACKUP, "1", Step.UPLOAD)
                .answer(
                        Effect.TakeBackup.class,
                        Optional.of(new Effect.TakenBackup(NAME, "s3://b/c/", 42, List.of("Secret big"))))
                .reconcile();
        assertThat(cluster.message(BACKUP)).endsWith("It has no room for Secret big: keep that with your manifests.");
        assertThat(cluster.state.revision()).isEqualTo(99);
    }

    @Test
    void aScheduledBackupBeginsAtItsTimeAndDeletesOlderOnes() {
        Instant midnight = Instant.parse("2030-01-02T00:00:00Z");
        assertThat(cluster.annotate(Operation.BACKUP_SCHEDULE, "0 0 * * *")
                        .reconcile()
                        .report()
                        .nextReconcile())
                .contains(midnight);
        cluster.after(Duration.ofHours(12))
                .expect(BACKUP, Step.UPLOAD)
                .expect(BACKUP, Step.UPLOAD, new Effect.TakeBackup(midnight, Optional.of(4)));
    }

    @Test
    void theBackupAfterARestoreDeletesNone() {
        cluster.annotate(Operation.BACKUP_SCHEDULE, "0 0 * * *")
                .after(Duration.ofHours(1))
                .given(next -> next.outcomes.put(
                        RESTORE, new OperationState.Outcome("latest", true, "Done.", NOON.plusSeconds(1))));
        cluster.expect(BACKUP, Step.UPLOAD)
                .expect(BACKUP, Step.UPLOAD, new Effect.TakeBackup(cluster.now, Optional.empty()));
        assertThat(cluster.message(BACKUP)).startsWith("Request 'after the restore': ");
    }

    @Test
    void givesEtcdAMinuteToStart() {
        cluster.at(BACKUP, "1", Step.UPLOAD)
                .starting(Component.ETCD)
                .after(Duration.ofSeconds(59))
                .expect(BACKUP, Step.UPLOAD);
        assertThat(cluster.message(BACKUP)).endsWith("etcd is not ready.");
        cluster.after(Duration.ofSeconds(60)).expect(BACKUP, Step.UPLOAD, TAKE);
    }

    @Test
    void isRefusedWithoutAStore() {
        cluster.withoutStore().at(BACKUP, "1", Step.UPLOAD).expectRefused(BACKUP, Backup.NO_STORE);
    }

    @Test
    void isRefusedOnceTheGuestsCleanUpHasBegun() {
        cluster.annotate(GuestOptions.CLEAN_UP_REQUESTED, "now")
                .at(BACKUP, "1", Step.UPLOAD)
                .expectRefused(BACKUP, "The cluster is being deleted.");
    }

    @Test
    void anAutomaticBackupDoesNotPassForTheAnswerToARefusedRequest() {
        cluster.ask(BACKUP, "1")
                .annotate(Operation.BACKUP_SCHEDULE, "0 0 * * *")
                .given(next -> {
                    next.accept(BACKUP, "1");
                    next.outcomes.put(BACKUP, new OperationState.Outcome("1", false, "No.", NOON));
                });
        cluster.after(Duration.ofDays(1)).expect(BACKUP, Step.UPLOAD);
        assertThat(cluster.state.handled()).doesNotContainKey(BACKUP);
    }
}
