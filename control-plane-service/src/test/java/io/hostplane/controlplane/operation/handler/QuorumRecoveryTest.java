package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.RECOVER_QUORUM;
import static io.hostplane.controlplane.operation.handler.Scenario.NOON;
import static io.hostplane.controlplane.operation.handler.Scenario.member;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuorumRecoveryTest {

    private final Scenario cluster = new Scenario().at(RECOVER_QUORUM, "1", Step.ASSESS);

    @Test
    void rebuildsFromTheMemberThatHasComeFurthest() {
        cluster.given(next -> next.generation = 2)
                .failing(Component.ETCD)
                .expect(RECOVER_QUORUM, Step.ASSESS, probe(false));
        cluster.expectFailure(RECOVER_QUORUM, Effect.ProbeMembers.class);
        answer(false, 80, 90, 0).expect(RECOVER_QUORUM, Step.STOP, probe(false));
        assertThat(cluster.state.survivor()).containsEntry("survivor", "etcd-1");
        assertThat(cluster.state.revision()).isEqualTo(90);

        cluster.settle()
                .expect(RECOVER_QUORUM, Step.SEED)
                .expect(RECOVER_QUORUM, Step.START_ETCD)
                .expect(RECOVER_QUORUM, Step.LOAD);
        cluster.answer(Effect.LoadData.class, Optional.of(1000L))
                .expect(RECOVER_QUORUM, Step.RESUME, new Effect.LoadData(NOON, new Effect.FromMember("etcd-1", 2)));
        assertThat(cluster.state.survivor()).isEmpty();
        cluster.expectDone(
                RECOVER_QUORUM,
                "The data is that of the member etcd-1, which had come furthest: to revision 90. Any later write that only the lost members had is not in it. The data that was replaced is in the volumes of generation 2, which you may delete.");
    }

    @Test
    void anotherAttemptFindsTheSameMember() {
        Map<String, String> notes = Map.of("survivor", "etcd-1", "oldGeneration", "2");
        cluster.given(next -> {
                    next.incomplete = true;
                    next.survivor = notes;
                })
                .expect(RECOVER_QUORUM, Step.STOP);
        assertThat(cluster.notes(RECOVER_QUORUM)).isEqualTo(notes);
    }

    @Test
    void takesTheLatestBackupIfNoMemberShowsDataForTwoMinutes() {
        answer(false, 1, 0, 0)
                .failing(Component.ETCD)
                .after(Duration.ofMinutes(2))
                .expect(RECOVER_QUORUM, Step.ASSESS, probe(false));
        cluster.after(Duration.ofSeconds(121)).expect(RECOVER_QUORUM, Step.VERIFY, probe(false));
        assertThat(cluster.notes(RECOVER_QUORUM)).containsEntry("backup", "latest");
    }

    @Test
    void takesTheLatestBackupAtOnceIfTheDataIsGone() {
        cluster.etcdData = false;
        cluster.expect(RECOVER_QUORUM, Step.VERIFY);
    }

    @Test
    void takesTheLatestBackupAtOnceIfTheDataIsHalfRestored() {
        cluster.given(next -> next.incomplete = true).expect(RECOVER_QUORUM, Step.VERIFY);
    }

    @Test
    void leavesMembersAloneThatAreOnlyStarting() {
        answer(false, 80, 90, 0)
                .starting(Component.ETCD)
                .after(Duration.ofHours(1))
                .expect(RECOVER_QUORUM, Step.ASSESS, probe(false));
        assertThat(cluster.message(RECOVER_QUORUM)).endsWith("etcd's members may merely be starting.");
    }

    @Test
    void isRefusedOnlyOnceAnEtcdWithAQuorumIsAlsoReady() {
        answer(true, 90, 90, 90).failing(Component.ETCD).expect(RECOVER_QUORUM, Step.ASSESS, probe(false));
        cluster.settle().expectRefused(RECOVER_QUORUM, "etcd has a quorum. Nothing was changed.", probe(true));
    }

    @Test
    void aSingleMemberIsNoSurvivor() {
        cluster.members = List.of(member(0, false));
        cluster.expect(RECOVER_QUORUM, Step.ASSESS, new Effect.ProbeMembers(NOON, true, List.of()));
    }

    @Test
    void isRefusedForAnUnmanagedEtcd() {
        Scenario.withUnmanagedEtcd()
                .at(RECOVER_QUORUM, "1", Step.ASSESS)
                .expectRefused(RECOVER_QUORUM, "etcd is unmanaged, so its members are yours to recover.");
    }

    private Effect<?> probe(boolean serving) {
        return new Effect.ProbeMembers(NOON, serving, cluster.members);
    }

    private Scenario answer(boolean hasQuorum, long... revisions) {
        return cluster.answer(
                Effect.ProbeMembers.class,
                Optional.of(new Effect.Quorum(
                        hasQuorum,
                        IntStream.range(0, revisions.length)
                                .mapToObj(i -> new Effect.MemberRevision("etcd-" + i, revisions[i]))
                                .toList())));
    }
}
