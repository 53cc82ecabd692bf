package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.BACKUP;
import static io.hostplane.api.Operation.UPGRADE;
import static io.hostplane.controlplane.operation.handler.Scenario.NEW;
import static io.hostplane.controlplane.operation.handler.Scenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.Reasons;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Scheduler;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradeTest {

    private final Scenario cluster = new Scenario("{releaseImage: '%s'}".formatted(NEW));

    @ParameterizedTest
    @CsvSource({
        "1.30.1, 1.30.1, 1.30.0,",
        "1.30.1, 1.30.1, 1.31.9,",
        "1.30.1, 1.30.1, 1.32.4, 1.30 or 1.31.",
        "1.30.1, 1.30.1, 1.29.0, 1.30 or 1.31.",
        "1.30.1, 1.30.1, 2.30.1, 1.30 or 1.31.",
        "1.30.1, 1.31.0, 1.31.2,",
        "1.30.1, 1.31.0, 1.30.1, of 1.31.",
        "1.30.1, 1.31.0, 1.32.0, of 1.31."
    })
    void movesByAtMostOneMinorVersionAndNeverBackFromOneThatHasServed(
            String completed, String served, String wanted, String advice) {
        String first = "kube-apiserver:v" + completed;
        String second = "kube-apiserver:v" + served;

        Optional<String> objection = Upgrade.objection(
                new OperationState.Releases(first, second, second, second, second, true),
                KubernetesVersion.parse(wanted).orElseThrow());

        assertThat(objection.isPresent()).isEqualTo(advice != null);
        objection.ifPresent(text -> assertThat(text).contains("runs v" + served).endsWith(advice));
    }

    @Test
    void backsUpAndThenMovesEtcdTheApiServerAndTheControllers() {
        cluster.after(Duration.ofHours(1)).expect(UPGRADE, Step.CHECK_RELEASE);
        cluster.expectFailure(UPGRADE, Effect.TryRelease.class);
        assertThat(cluster.answer(Effect.TryRelease.class, false).reconcile().message(UPGRADE))
                .endsWith("Checking the release.");
        cluster.answer(Effect.TryRelease.class, true).reconcile();
        assertThat(cluster.message(BACKUP)).startsWith("Request 'before the upgrade to v1.35.0': ");
        cluster.expect(UPGRADE, Step.AWAIT_BACKUP, new Effect.TakeBackup(cluster.now, Optional.empty()));
        cluster.given(next -> {
                    next.tasks.remove(BACKUP);
                    next.backedUpTo = cluster.now;
                })
                .expect(UPGRADE, Step.MOVE_ETCD);

        cluster.expect(UPGRADE, Step.MOVE_ETCD).rolling(Component.ETCD).expect(UPGRADE, Step.MOVE_ETCD);
        assertThat(cluster.target().etcd().release()).isEqualTo(NEW);
        assertThat(cluster.target().release()).isEqualTo(OLD);
        cluster.settle()
                .expect(UPGRADE, Step.MOVE_API_SERVER)
                .rolling(Component.API_SERVER)
                .expect(UPGRADE, Step.MOVE_API_SERVER);
        assertThat(cluster.state.releases()).contains(new OperationState.Releases(OLD, NEW, OLD, NEW, NEW, true));
        cluster.settle()
                .rolling(Scheduler.NAME)
                .expect(UPGRADE, Step.MOVE_CONTROLLERS)
                .expect(UPGRADE, Step.MOVE_CONTROLLERS);
        assertThat(cluster.state.releases()).contains(new OperationState.Releases(OLD, NEW, NEW, NEW, NEW, true));
        cluster.settle().expectDone(UPGRADE, "Every component runs v1.35.0.");
        assertThat(cluster.state.releases()).contains(OperationState.Releases.of(NEW));
    }

    @Test
    void triesTheReleaseWithEachEtcdOnTheWay() {
        cluster.given(next -> next.raiseEtcdVersion(new EtcdVersion(5, 24)))
                .at(UPGRADE, NEW, Step.CHECK_RELEASE)
                .reconcile();
        Effect.TryRelease trial = (Effect.TryRelease) cluster.effects.get(0);
        assertThat(Stream.concat(trial.onTheWay().stream(), Stream.of(trial.target())))
                .extracting(step -> step.target().etcd().version().orElseThrow())
                .containsExactly(EtcdVersion.V3_5, EtcdVersion.V3_6);
        assertThat(finalTarget().etcd()).isEqualTo(new EtcdChoice(NEW, Optional.of(EtcdVersion.V3_6)));
        assertThat(finalTarget().release()).isEqualTo(NEW);
    }

    @Test
    void refusesToMoveEtcdByTwoMinorVersionsAlsoInADryRun() {
        cluster.given(next -> next.raiseEtcdVersion(new EtcdVersion(4, 16)))
                .at(UPGRADE, NEW, Step.CHECK_RELEASE)
                .reconcile();
        assertThat(cluster.verdict(UPGRADE.condition()).reason()).isEqualTo(Reasons.REFUSED);
        assertThat(cluster.message(UPGRADE)).startsWith("spec.release.image would move etcd by two minor versions.");
        assertThat(cluster.problems.all()).containsExactly(Problem.invalid(cluster.message(UPGRADE)));
        assertThat(cluster.effects).isEmpty();
        assertThatThrownBy(this::finalTarget).isEqualTo(Problem.invalid(cluster.message(UPGRADE)));
    }

    @Test
    void refusesToSkipAMinorVersionOfKubernetesAlsoInADryRun() {
        String refusal =
                "spec.release.image asks for v1.35.0, but the cluster runs v1.33.1. Choose a version of 1.33 or 1.34.";
        cluster.given(next -> next.releases = OperationState.Releases.of("kube-apiserver:v1.33.1"))
                .at(UPGRADE, NEW, Step.CHECK_RELEASE)
                .expectRefused(UPGRADE, refusal);
        assertThatThrownBy(this::finalTarget).isEqualTo(Problem.invalid(refusal));
    }

    @Test
    void goingBackBeforeAnythingHasMovedEndsAtOnce() {
        new Scenario()
                .at(UPGRADE, NEW, Step.CHECK_RELEASE)
                .expect(UPGRADE, Step.CHECK_RELEASE)
                .expectDone(UPGRADE, "Every component runs v1.34.3.");
    }

    @Test
    void waitsForNoBackupWithoutAStore() {
        cluster.withoutStore()
                .given(next -> next.backedUpTo = Instant.EPOCH)
                .at(UPGRADE, NEW, Step.AWAIT_BACKUP)
                .expect(UPGRADE, Step.MOVE_ETCD);
    }

    @Test
    void waitsForNoSecondBackupOnceComponentsHaveMoved() {
        cluster.given(next -> {
                    next.backedUpTo = Instant.EPOCH;
                    next.releases = OperationState.Releases.of(OLD).withEtcd(NEW);
                })
                .at(UPGRADE, NEW, Step.AWAIT_BACKUP)
                .expect(UPGRADE, Step.MOVE_ETCD);
    }

    @Test
    void etcdStaysWhileTheControlPlaneIsBlocked() {
        cluster.rolledOut = false;
        cluster.at(UPGRADE, NEW, Step.MOVE_ETCD).expect(UPGRADE, Step.MOVE_ETCD);
        assertThat(cluster.target().etcd().release()).isEqualTo(OLD);
    }

    @Test
    void etcdLeavesAMinorVersionOnlyOnceEveryMemberHasTheRequiredPatchAndNeverComesBack() {
        cluster.given(next -> next.raiseEtcdVersion(new EtcdVersion(5, 24))).at(UPGRADE, NEW, Step.MOVE_ETCD);

        moveEtcd(EtcdVersion.V3_6, false, EtcdVersion.V3_5, Step.MOVE_ETCD);
        moveEtcd(EtcdVersion.V3_6, false, EtcdVersion.V3_5, Step.MOVE_ETCD);
        moveEtcd(EtcdVersion.V3_6, true, EtcdVersion.V3_6, Step.MOVE_ETCD);
        // The user turns back while the members are starting.
        moveEtcd(EtcdVersion.V3_5, false, EtcdVersion.V3_6, Step.MOVE_ETCD);
        moveEtcd(EtcdVersion.V3_5, true, EtcdVersion.V3_6, Step.MOVE_API_SERVER);
    }

    private void moveEtcd(EtcdVersion target, boolean settled, EtcdVersion expected, Step step) {
        cluster.etcdOfRelease = target;
        (settled ? cluster.settle() : cluster.rolling(Component.ETCD)).expect(UPGRADE, step);
        assertThat(cluster.target().etcd()).isEqualTo(new EtcdChoice(NEW, Optional.of(expected)));
    }

    private RolloutTarget finalTarget() {
        return Upgrade.finalTarget(
                cluster.state,
                cluster.target(),
                NEW,
                () -> cluster.etcdPath(cluster.settingsAt(cluster.target()), NEW));
    }
}
