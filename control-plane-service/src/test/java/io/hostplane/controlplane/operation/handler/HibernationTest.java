package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.BACKUP;
import static io.hostplane.api.Operation.ROTATE_CA;
import static io.hostplane.api.Operation.ROTATE_SIGNING_KEY;
import static io.hostplane.api.Operation.UPGRADE;
import static io.hostplane.controlplane.operation.handler.Scenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.spec.RolloutTarget;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class HibernationTest {

    private final Scenario cluster = new Scenario().annotate(Operation.HIBERNATE, "true");

    @Test
    void stopsEverythingAndWakesWhenTheAnnotationGoes() {
        expect(Reasons.IN_PROGRESS, "Stopping the control plane.", true);
        assertThat(cluster.target().running()).isEqualTo(RolloutTarget.Running.NONE);
        cluster.rolling(Component.ETCD);
        expect(Reasons.IN_PROGRESS, "Stopping the control plane.", true);
        cluster.settle();
        expect(Reasons.AS_EXPECTED, "Nothing runs. The data and the address stay.", true);
        assertThat(cluster.report().stopped().map(Problem::reason)).contains(Reasons.HIBERNATED);

        cluster.annotate(Operation.HIBERNATE, "false").reconcile();
        assertThat(cluster.target().running()).isEqualTo(RolloutTarget.Running.ALL);
    }

    @Test
    void waitsForAnOperationThatMakesProgressButNotForOneWhoseComponentFails() {
        cluster.at(ROTATE_SIGNING_KEY, "1", Step.SETTLE).rolling(Component.API_SERVER);
        expect(Reasons.POSTPONED, "Hibernation waits until the rotation of the signing key has ended.", false);
        cluster.failing(Component.API_SERVER);
        expect(Reasons.IN_PROGRESS, "Stopping the control plane.", true);
    }

    @Test
    void doesNotWaitForNodes() {
        cluster.successorCas = Authority.values().length;
        cluster.at(ROTATE_CA, "1", Step.AWAIT_NODES);
        expect(Reasons.IN_PROGRESS, "Stopping the control plane.", true);
    }

    @Test
    void waitsForItsBackupUnlessThatFails() {
        cluster.annotate(Operation.BACKUP_SCHEDULE, "0 0 * * *").after(Duration.ofHours(1));
        expect(Reasons.POSTPONED, "Hibernation waits until the backup has ended.", false);
        cluster.fail(Effect.TakeBackup.class, new Problem(Reasons.BUCKET_UNAVAILABLE, "No answer."));
        expect(Reasons.IN_PROGRESS, "Stopping the control plane.", true);
    }

    @Test
    void doesNotWaitForAnUpgradeWhoseBackupFails() {
        cluster.at(UPGRADE, OLD, Step.AWAIT_BACKUP).given(next -> next.backedUpTo = Instant.EPOCH);
        expect(Reasons.POSTPONED, "Hibernation waits until the upgrade has ended.", false);
        cluster.fail(Effect.TakeBackup.class, new Problem(Reasons.BUCKET_UNAVAILABLE, "No answer."));
        expect(Reasons.IN_PROGRESS, "Stopping the control plane.", true);
    }

    @Test
    void waitsWhileTheControlPlaneIsBlocked() {
        cluster.rolledOut = false;
        expect(Reasons.POSTPONED, "Hibernation waits until what blocks the control plane is put right.", false);
    }

    @Test
    void aDeletionWakesTheClusterForItsLastBackup() {
        cluster.reconcile()
                .annotate(Operation.LAST_BACKUP_REQUESTED, "now")
                .after(Duration.ofHours(1))
                .reconcile();
        assertThat(cluster.state.asleep()).isFalse();
        cluster.expect(BACKUP, Step.UPLOAD);
        assertThat(cluster.message(BACKUP)).startsWith("Request 'before the deletion': ");
    }

    @Test
    void aMistypedAnnotationWakesNothing() {
        cluster.reconcile().annotate(Operation.HIBERNATE, "ture").reconcile();
        assertThat(cluster.state.asleep()).isTrue();
        assertThat(cluster.problems.combined().orElseThrow().message()).contains(Operation.HIBERNATE);
    }

    private void expect(String reason, String message, boolean asleep) {
        Verdict verdict = cluster.reconcile().verdict(ConditionTypes.HIBERNATED);
        assertThat(verdict.reason()).isEqualTo(reason);
        assertThat(verdict.message()).isEqualTo(message);
        assertThat(cluster.state.asleep()).isEqualTo(asleep);
    }
}
