package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.BACKUP;
import static io.hostplane.api.Operation.REPLACE_MEMBER;
import static io.hostplane.api.Operation.RESTORE;
import static io.hostplane.api.Operation.ROTATE_ENCRYPTION_KEY;
import static io.hostplane.controlplane.operation.handler.Scenario.NOON;
import static io.hostplane.controlplane.operation.handler.Scenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.backup.BackupManifest;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.secret.EncryptionConfig;
import io.hostplane.controlplane.secret.SavedKeys;
import io.hostplane.controlplane.spec.RolloutTarget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestoreTest {
    private static final String NAME = "20300101-110000.000-01d";
    private static final SavedKeys KEYS = new SavedKeys(Map.of("root-ca", Map.of()));
    private static final Endpoint ADDRESS = new Endpoint("old.example", 6443);
    private static final Effect<?> RECOVER_KEYS = new Effect.RecoverKeys();
    private static final Effect<?> VERIFY = new Effect.VerifyBackup(NOON, "latest", "latest");
    private static final Map<String, String> LATEST = Map.of("backup", "latest");

    /** 10,000 for each second from 2025 to noon. */
    private static final long REVISION_AT_NOON = 1_578_096_000_000L;

    private final Scenario cluster = new Scenario().answer(Effect.RecoverKeys.class, Optional.of(List.of()));

    @Test
    void verifiesTheBackupBeforeItStopsTheClusterAndKeepsTheOldData() {
        cluster.given(next -> next.encryptedWith = "key")
                .ask(RESTORE, "latest #2")
                .expect(RESTORE, Step.ASSESS)
                .expect(RESTORE, Step.VERIFY);
        Effect<?> verify = new Effect.VerifyBackup(NOON, "latest #2", "latest");
        cluster.expect(RESTORE, Step.VERIFY, RECOVER_KEYS, verify);
        cluster.answer(Effect.VerifyBackup.class, usable()).expect(RESTORE, Step.RESTORE_KEYS, RECOVER_KEYS, verify);
        assertThat(cluster.state.identity()).isEqualTo("earlier");
        assertThat(cluster.state.encryptedWith()).isEmpty();
        assertThat(cluster.state.requests()).containsEntry("ROTATE_CA", List.of("abc"));
        assertThat(cluster.target().running()).isEqualTo(RolloutTarget.Running.ALL);

        cluster.expect(
                RESTORE,
                Step.STOP,
                RECOVER_KEYS,
                new Effect.VerifyBackup(NOON, "latest #2", NAME),
                new Effect.RestoreKeys(KEYS));
        assertThat(cluster.target().running()).isEqualTo(RolloutTarget.Running.NONE);
        assertThat(cluster.state.revision()).isEqualTo(700);
        cluster.rolling(Component.API_SERVER).expect(RESTORE, Step.STOP);
        cluster.settle().expect(RESTORE, Step.SEED);
        assertThat(cluster.target().running()).isEqualTo(RolloutTarget.Running.ETCD_ALONE);
        assertThat(cluster.target().generation()).isEqualTo(1);
        assertThat(cluster.target().seed()).hasValue(REVISION_AT_NOON);

        cluster.starting(Component.ETCD).expect(RESTORE, Step.SEED).settle().expect(RESTORE, Step.START_ETCD);
        assertThat(cluster.target().seed()).isEmpty();
        cluster.starting(Component.ETCD)
                .expect(RESTORE, Step.START_ETCD)
                .settle()
                .expect(RESTORE, Step.LOAD);
        Effect<?> load = new Effect.LoadData(NOON, new Effect.FromBackup(NAME));
        cluster.expect(RESTORE, Step.LOAD, load).expectFailure(RESTORE, Effect.LoadData.class);
        assertThat(cluster.state.incomplete()).isTrue();
        cluster.answer(Effect.LoadData.class, Optional.of(REVISION_AT_NOON + 9)).expect(RESTORE, Step.RESUME, load);
        assertThat(cluster.target().running()).isEqualTo(RolloutTarget.Running.ALL);
        assertThat(cluster.state.revision()).isEqualTo(REVISION_AT_NOON + 9);

        cluster.starting(Component.API_SERVER).expect(RESTORE, Step.RESUME);
        cluster.settle()
                .expectDone(
                        RESTORE,
                        "The data is that of backup %s. What was written after 2030-01-01T11:00:00Z is not in it. The data that was replaced is in the volumes of generation 0, which you may delete."
                                .formatted(NAME));
    }

    @Test
    void aNewClusterTakesTheBackupsAddressAndSaysSoIfItCouldNotHaveIt() {
        cluster.at(RESTORE, "latest", Step.VERIFY, LATEST)
                .answer(Effect.VerifyBackup.class, usable())
                .reconcile();
        assertThat(cluster.state.address()).isEqualTo(ADDRESS);

        cluster.at(RESTORE, "latest", Step.RESUME, cluster.notes(RESTORE))
                .given(next -> next.address = new Endpoint("new.example", 443))
                .reconcile();
        assertThat(cluster.message(RESTORE))
                .endsWith(
                        "Its earlier address, https://old.example:6443, was not to be had. Kubeconfigs and workers must be pointed to https://new.example:443.");
    }

    @Test
    void aClusterThatHasAnAddressKeepsIt() {
        Endpoint own = new Endpoint("own.example", 443);
        cluster.given(next -> next.address = own)
                .at(RESTORE, "latest", Step.VERIFY, LATEST)
                .answer(Effect.VerifyBackup.class, usable())
                .reconcile();
        assertThat(cluster.state.address()).isEqualTo(own);
    }

    @Test
    void anUnusableBackupChangesNothing() {
        cluster.at(RESTORE, "latest", Step.VERIFY, LATEST).expectFailure(RESTORE, Effect.VerifyBackup.class);
        cluster.answer(Effect.VerifyBackup.class, Optional.of(new Effect.Unusable("It is damaged.")))
                .expectRefused(RESTORE, "It is damaged. Nothing was changed.", RECOVER_KEYS, VERIFY);
        assertThat(cluster.state.incomplete()).isFalse();
    }

    @Test
    void isRefusedWithoutAStore() {
        cluster.withoutStore().at(RESTORE, "latest", Step.VERIFY, LATEST).expectRefused(RESTORE, Backup.NO_STORE);
    }

    @Test
    void needsTheClustersOwnKeysFirst() {
        cluster.at(RESTORE, "latest", Step.VERIFY, LATEST)
                .answer(Effect.RecoverKeys.class, Optional.empty())
                .expect(RESTORE, Step.VERIFY, RECOVER_KEYS);
        assertThat(cluster.message(RESTORE)).endsWith("Lost keys are fetched first.");
        // The backup brings its own encryption keys.
        cluster.answer(Effect.RecoverKeys.class, Optional.of(List.of(EncryptionConfig.FILE.secret())))
                .expect(RESTORE, Step.VERIFY, RECOVER_KEYS, VERIFY);
        cluster.answer(Effect.RecoverKeys.class, Optional.of(List.of("root-ca")))
                .expectRefused(
                        RESTORE,
                        "No backup holds the present key of Secret clusters-c/root-ca, and a key that was retired is never taken. Nothing was changed.",
                        RECOVER_KEYS);
    }

    @Test
    void isRefusedIfAKeyWasSwapped() {
        cluster.changedKeys = Optional.of(new Problem(Reasons.KEY_MATERIAL_LOST, "The root CA is another."));
        cluster.at(RESTORE, "latest", Step.VERIFY, LATEST)
                .expectRefused(RESTORE, "The root CA is another. Nothing was changed.", RECOVER_KEYS);
    }

    @Test
    void doesNotStopTheClusterUnlessTheKeysAreRestored() {
        cluster.at(RESTORE, "latest", Step.RESTORE_KEYS, LATEST)
                .answer(Effect.VerifyBackup.class, usable())
                .expectFailure(RESTORE, Effect.RestoreKeys.class);
    }

    @Test
    void stoppingGivesUpWhatDependsOnTheOldData() {
        cluster.at(BACKUP, "safety", Step.UPLOAD)
                .at(REPLACE_MEMBER, "etcd-1", Step.WIPE_MEMBER)
                .at(ROTATE_ENCRYPTION_KEY, "key", Step.REWRITE_SECRETS);
        cluster.at(RESTORE, "latest", Step.RESTORE_KEYS, LATEST)
                .answer(Effect.VerifyBackup.class, usable())
                .expect(RESTORE, Step.STOP, RECOVER_KEYS, VERIFY, new Effect.RestoreKeys(KEYS));
        assertThat(cluster.state.tasks()).containsOnlyKeys(RESTORE);
        assertThat(cluster.message(BACKUP))
                .isEqualTo(
                        "Request 'safety': A restore replaced the data before this backup was complete, so it was not taken.");
    }

    @Test
    void theNewStorageFollowsEveryGenerationAndRevisionThatIsKnown() {
        cluster.etcdGeneration = 4;
        cluster.given(next -> next.revision = REVISION_AT_NOON)
                .at(RESTORE, "latest", Step.STOP)
                .expect(RESTORE, Step.SEED);
        assertThat(cluster.state.generation()).isEqualTo(5);
        assertThat(cluster.state.revision()).isEqualTo(REVISION_AT_NOON + 1_000_000_000);
    }

    @Test
    void anUnmanagedEtcdsDataIsBackedUpBeforeItIsReplaced() {
        Scenario unmanaged =
                Scenario.withUnmanagedEtcd().at(RESTORE, "latest", Step.STOP).expect(RESTORE, Step.SET_ASIDE);
        Effect<?> backUp = new Effect.BackUpReplacedData(new BackupName(NOON, "5e71e5", true));
        unmanaged.expect(RESTORE, Step.SET_ASIDE, backUp).expectFailure(RESTORE, Effect.BackUpReplacedData.class);
        unmanaged
                .answer(Effect.BackUpReplacedData.class, Optional.of("s3://b/aside"))
                .expect(RESTORE, Step.LOAD, backUp);
        assertThat(unmanaged.notes(RESTORE)).containsEntry("aside", "s3://b/aside");
        assertThat(unmanaged.state.generation()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "VERIFY, false, false, true",
        "RESTORE_KEYS, false, false, false",
        "STOP, true, true, true",
        "SET_ASIDE, true, true, true",
        "STOP, true, false, false",
        "SEED, true, true, false",
        "LOAD, true, true, false"
    })
    void removingTheAnnotationCancelsOnlyWhileTheDataIsUntouched(
            Step step, boolean stopped, String wasWhole, boolean cancels) {
        cluster.given(next -> next.incomplete = stopped)
                .at(RESTORE, "latest", step, Map.of("wasWhole", wasWhole))
                .withdraw(RESTORE)
                .reconcile();

        assertThat(cluster.state.outcome(RESTORE).map(OperationState.Outcome::message))
                .isEqualTo(
                        cancels ? Optional.of("The annotation was removed. Nothing was changed.") : Optional.empty());
        assertThat(cluster.state.incomplete()).isEqualTo(stopped && !cancels);
    }

    @Test
    void onlyANewClusterBeginsWithASnapshot() {
        Scenario seeded = new Scenario("{etcd: {managed: {storage: {restoreSnapshotURL: ['https://example.com/db']}}}}")
                .withoutStore()
                .answer(Effect.RecoverKeys.class, Optional.of(List.of()));
        assertThat(seeded.reconcile().state.tasks()).isEmpty();

        seeded.rolledOut = false;
        seeded.given(next -> next.releases = null).expect(RESTORE, Step.ASSESS).expect(RESTORE, Step.VERIFY);
        seeded.answer(Effect.VerifySnapshot.class, Optional.of(new Effect.UsableSnapshot(55)))
                .expect(RESTORE, Step.STOP, RECOVER_KEYS, new Effect.VerifySnapshot(NOON));
        assertThat(seeded.state.revision()).isEqualTo(55);
        seeded.at(RESTORE, "restoreSnapshotURL", Step.LOAD, seeded.notes(RESTORE))
                .expect(RESTORE, Step.LOAD, new Effect.LoadData(NOON, new Effect.FromSnapshot()));
    }

    private static Optional<Effect.Verification> usable() {
        BackupName name = BackupName.parse(NAME).orElseThrow();
        Origin origin = new Origin(1, "", "", "", ADDRESS, Map.of("ROTATE_CA", List.of("abc")), List.of(), List.of());
        return Optional.of(new Effect.UsableBackup(
                name, new BackupManifest("earlier", name.time(), OLD, List.of(), 700, Map.of(), origin), KEYS, origin));
    }
}
