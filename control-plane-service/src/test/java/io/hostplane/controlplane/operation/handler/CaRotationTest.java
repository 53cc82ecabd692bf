package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.ROTATE_CA;
import static io.hostplane.controlplane.operation.handler.Scenario.NOON;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.controlplane.component.Scheduler;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.spec.RolloutTarget;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CaRotationTest {
    private static final int ALL = Authority.values().length;
    private static final Effect<?> MOVE_NODES = new Effect.MoveNodesToNewCa(NOON, Duration.ofSeconds(3));

    private final Scenario cluster = new Scenario();

    @Test
    void everyPartyTrustsTheNewCasBeforeItMeetsOneOfTheirCertificates() {
        cluster.ask(ROTATE_CA, "1").expect(ROTATE_CA, Step.MAKE_KEYS);
        cluster.expect(ROTATE_CA, Step.PUBLISH_KEYS, new Effect.AddCas());
        cluster.successorCas = ALL;
        assertThat(cluster.target().trust()).isEqualTo(RolloutTarget.Trust.BOTH_TRUSTED);
        cluster.expect(ROTATE_CA, Step.SWITCH_CLIENTS);
        assertThat(cluster.target().trust()).isEqualTo(RolloutTarget.Trust.NEW_CLIENTS);
        cluster.expect(ROTATE_CA, Step.AWAIT_NODES);
        cluster.answer(Effect.MoveNodesToNewCa.class, Optional.of(List.of()))
                .expect(ROTATE_CA, Step.SWITCH_SERVERS, MOVE_NODES);
        assertThat(cluster.target().trust()).isEqualTo(RolloutTarget.Trust.NEW_SERVERS);
        cluster.expect(ROTATE_CA, Step.DROP_KEYS).expect(ROTATE_CA, Step.SETTLE, new Effect.DropOldCas());
        cluster.successorCas = 0;
        cluster.expectDone(ROTATE_CA, "Only the new CAs are trusted. Fetch the kubeconfig again.");
        assertThat(cluster.target().trust()).isEqualTo(RolloutTarget.Trust.ONE_CA);
    }

    @ParameterizedTest
    @EnumSource(names = {"PUBLISH_KEYS", "SWITCH_CLIENTS", "SWITCH_SERVERS", "SETTLE"})
    void waitsForEveryComponent(Step step) {
        cluster.successorCas = step == Step.SETTLE ? 0 : ALL;
        cluster.at(ROTATE_CA, "1", step).rolling(Scheduler.NAME).expect(ROTATE_CA, step);
    }

    @ParameterizedTest
    @EnumSource(names = {"PUBLISH_KEYS", "SWITCH_CLIENTS", "AWAIT_NODES", "SWITCH_SERVERS"})
    void makesALostSuccessorAgainAndSkipsTheOverlapIfACaHasExpired(Step step) {
        cluster.successorCas = ALL - 1;
        cluster.at(ROTATE_CA, "1", step).expect(ROTATE_CA, Step.MAKE_KEYS);
        cluster.expiredCa = true;
        cluster.at(ROTATE_CA, "1", step).expect(ROTATE_CA, Step.DROP_KEYS);
    }

    @Test
    void namesTheNodesThatItWaitsForAndLooksLessOftenAfterTenMinutes() {
        cluster.successorCas = ALL;
        cluster.at(ROTATE_CA, "1", Step.AWAIT_NODES).expect(ROTATE_CA, Step.AWAIT_NODES, MOVE_NODES);
        cluster.answer(
                        Effect.MoveNodesToNewCa.class,
                        Optional.of(List.of(new Effect.OutdatedNode("a", ""), new Effect.OutdatedNode("b", "workers"))))
                .after(Duration.ofMinutes(10))
                .expect(ROTATE_CA, Step.AWAIT_NODES, new Effect.MoveNodesToNewCa(NOON, Duration.ofSeconds(30)));
        assertThat(cluster.message(ROTATE_CA))
                .contains("These trust the old CA alone: a, b.", "hostplane user-data workers -n ");
    }

    @Test
    void dropsAnOldCaThatHasComeBack() {
        cluster.successorCas = 1;
        cluster.at(ROTATE_CA, "1", Step.SETTLE).expect(ROTATE_CA, Step.DROP_KEYS);
    }

    @Test
    void writesNothingWhileTheControlPlaneIsBlocked() {
        cluster.rolledOut = false;
        cluster.at(ROTATE_CA, "1", Step.DROP_KEYS).expect(ROTATE_CA, Step.DROP_KEYS);
        assertThat(cluster.message(ROTATE_CA)).endsWith("It waits until what blocks the control plane is put right.");
    }

    @Test
    void aFailedWriteIsTriedAgain() {
        cluster.at(ROTATE_CA, "1", Step.MAKE_KEYS).expectFailure(ROTATE_CA, Effect.AddCas.class);
        cluster.at(ROTATE_CA, "1", Step.DROP_KEYS).expectFailure(ROTATE_CA, Effect.DropOldCas.class);
    }

    @Test
    void beginsByItselfWhenACaNearsItsEnd() {
        cluster.casNearTheirEnd = NOON.plusSeconds(60);
        assertThat(cluster.reconcile().report().nextReconcile()).contains(NOON.plusSeconds(60));
        cluster.after(Duration.ofSeconds(60)).expect(ROTATE_CA, Step.MAKE_KEYS);
        assertThat(cluster.message(ROTATE_CA)).isEqualTo("Request 'expiring': Making new keys.");
        assertThat(cluster.state.handled()).doesNotContainKey(ROTATE_CA);
    }

    @Test
    void finishesARotationThatARestoreBroughtBackHalfDone() {
        cluster.successorCas = ALL;
        cluster.expect(ROTATE_CA, Step.MAKE_KEYS);
        assertThat(cluster.message(ROTATE_CA)).startsWith("Request 'unfinished': ");
    }
}
