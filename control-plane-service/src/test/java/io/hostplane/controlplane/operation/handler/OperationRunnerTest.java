package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.BACKUP;
import static io.hostplane.api.Operation.RECOVER_QUORUM;
import static io.hostplane.api.Operation.RESTORE;
import static io.hostplane.api.Operation.ROTATE_CA;
import static io.hostplane.api.Operation.ROTATE_SIGNING_KEY;
import static io.hostplane.controlplane.operation.handler.Scenario.NOON;
import static io.hostplane.controlplane.operation.handler.Scenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import org.junit.jupiter.api.Test;

class OperationRunnerTest {

    private final Scenario cluster = new Scenario();

    @Test
    void aClusterAtRestHasNoEffectAndNoChange() {
        OperationState before = cluster.state;
        assertThat(cluster.reconcile().state).isEqualTo(before);
        assertThat(cluster.effects).isEmpty();
        assertThat(cluster.report().underWay()).isEmpty();
        assertThat(cluster.report().release()).contains(OLD);
    }

    @Test
    void requestsWaitUntilTheApiServerHasServed() {
        cluster.given(next -> next.releases = null)
                .starting(Component.API_SERVER)
                .ask(ROTATE_CA, "1")
                .reconcile();
        assertThat(cluster.message(ROTATE_CA))
                .isEqualTo("Request '1': The rotation of the CAs waits until the cluster has started.");
        cluster.settle().expect(ROTATE_CA, Step.MAKE_KEYS);
        assertThat(cluster.state.releases()).contains(OperationState.Releases.of(OLD));
    }

    @Test
    void oneRotationRunsAtATimeAndABackupBesideIt() {
        cluster.ask(ROTATE_CA, "1")
                .ask(ROTATE_SIGNING_KEY, "2")
                .ask(BACKUP, "3")
                .reconcile();
        assertThat(cluster.state.tasks()).containsOnlyKeys(ROTATE_SIGNING_KEY, BACKUP);
        assertThat(cluster.message(ROTATE_CA)).endsWith("waits until the rotation of the signing key has ended.");
        assertThat(cluster.report().underWay()).contains("Request '2': Making new keys.");
        assertThat(cluster.report().nextReconcile()).contains(NOON.plusSeconds(3));
    }

    @Test
    void aRestoreGoesFirstAndReplacesAQuorumRecovery() {
        cluster.at(RECOVER_QUORUM, "1", Step.ASSESS)
                .ask(BACKUP, "2")
                .ask(RESTORE, "latest")
                .expect(RESTORE, Step.ASSESS);
        assertThat(cluster.state.tasks()).containsOnlyKeys(RESTORE);
        assertThat(cluster.message(BACKUP)).endsWith("waits until the restore has ended.");
    }

    @Test
    void aRestoreThatWasGivenUpKeepsTheApiServerStopped() {
        cluster.given(next -> next.incomplete = true).ask(BACKUP, "1").reconcile();
        assertThat(cluster.report().stopped().map(Problem::reason)).contains(Reasons.ETCD_DATA_LOST);
        assertThat(cluster.message(BACKUP)).endsWith("waits until a backup is restored.");
    }

    @Test
    void aHibernatedClusterRunsNoStep() {
        cluster.annotate(Operation.HIBERNATE, "true")
                .given(next -> next.asleep = true)
                .at(ROTATE_CA, "1", Step.MAKE_KEYS)
                .reconcile();
        assertThat(cluster.message(ROTATE_CA)).endsWith("waits until the cluster is woken.");
        assertThat(cluster.effects).isEmpty();
    }

    @Test
    void aRotationWaitsUntilItsKeysAreInTheBackupStore() {
        cluster.savingKeys = true;
        cluster.at(ROTATE_CA, "1", Step.DROP_KEYS).expect(ROTATE_CA, Step.DROP_KEYS);
    }

    @Test
    void aSecondRequestWaitsForARotationButReplacesABackup() {
        cluster.at(ROTATE_SIGNING_KEY, "1", Step.MAKE_KEYS)
                .at(BACKUP, "1", Step.UPLOAD)
                .ask(ROTATE_SIGNING_KEY, "2")
                .ask(BACKUP, "2")
                .reconcile();
        assertThat(cluster.state.handled())
                .containsEntry(ROTATE_SIGNING_KEY, "1")
                .containsEntry(BACKUP, "2");
        assertThat(cluster.report().annotations())
                .containsEntry(StatusAnnotations.answered(BACKUP).orElseThrow(), "2")
                .doesNotContainKey(
                        StatusAnnotations.answered(ROTATE_SIGNING_KEY).orElseThrow());
    }

    @Test
    void anEarlierRequestIsNotCarriedOutAgain() {
        cluster.at(ROTATE_CA, "1", Step.SETTLE)
                .reconcile()
                .at(ROTATE_CA, "2", Step.SETTLE)
                .reconcile()
                .ask(ROTATE_CA, "1")
                .reconcile();
        assertThat(cluster.state.tasks()).isEmpty();
        assertThat(cluster.message(ROTATE_CA))
                .endsWith("The annotation's present value, '1', was answered earlier, and is not carried out again.");
    }

    @Test
    void aFailureHoldsNoOtherOperationUp() {
        cluster.at(ROTATE_CA, "1", Step.MAKE_KEYS)
                .fail(Effect.AddCas.class, new Problem(Reasons.BLOCKED, "No."))
                .ask(BACKUP, "2")
                .expect(BACKUP, Step.UPLOAD, new Effect.AddCas());
        assertThat(cluster.message(ROTATE_CA)).isEqualTo("Request '1': No.");
        assertThat(cluster.problems.all()).isEmpty();
    }
}
