package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.REPLACE_MEMBER;
import static io.hostplane.controlplane.operation.handler.Scenario.NOON;
import static io.hostplane.controlplane.operation.handler.Scenario.member;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.runtime.EtcdStorage;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemberReplacementTest {
    private static final List<EtcdStorage.Member> ONE_BROKEN =
            List.of(member(0, true), member(1, false), member(2, true));
    private static final List<EtcdStorage.Member> WELL = List.of(member(0, true), member(1, true), member(2, true));

    private final Scenario cluster = new Scenario();

    @Test
    void removesTheMemberBeforeItsVolumeIsWiped() {
        cluster.members = ONE_BROKEN;
        cluster.expect(REPLACE_MEMBER, Step.ASSESS).expect(REPLACE_MEMBER, Step.REMOVE_MEMBER);
        expectStep(
                Step.REMOVE_MEMBER,
                Step.WIPE_MEMBER,
                Effect.RemoveMember.class,
                new Effect.RemoveMember(NOON, "peer-1"));
        expectStep(
                Step.WIPE_MEMBER,
                Step.ADD_MEMBER,
                Effect.WipeMember.class,
                new Effect.WipeMember("etcd-1", "volume-1"));
        expectStep(Step.ADD_MEMBER, Step.AWAIT_MEMBER, Effect.AddMember.class, new Effect.AddMember(NOON, "peer-1"));
        cluster.expect(REPLACE_MEMBER, Step.AWAIT_MEMBER);
        cluster.members = WELL;
        cluster.expectDone(REPLACE_MEMBER, "etcd-1 had lost its data, and has got it back from the other members.");
    }

    @Test
    void touchesNothingUnlessAllOtherMembersAreReady() {
        cluster.members = List.of(member(0, false), member(1, false), member(2, true));
        assertThat(cluster.reconcile().state.tasks()).isEmpty();
        cluster.at(REPLACE_MEMBER, "etcd-1", Step.ASSESS).expect(REPLACE_MEMBER, Step.ASSESS);
    }

    @Test
    void leavesAMemberThatHasRecoveredAndDoesNotReplaceItWithinHalfAnHour() {
        cluster.at(REPLACE_MEMBER, "etcd-1", Step.ASSESS).expectDone(REPLACE_MEMBER, "etcd-1 has recovered by itself.");
        cluster.members = ONE_BROKEN;
        assertThat(cluster.after(Duration.ofMinutes(30)).reconcile().state.tasks())
                .isEmpty();
        cluster.after(Duration.ofMinutes(31)).expect(REPLACE_MEMBER, Step.ASSESS);
    }

    /** Asserts that the step stays while its effect fails or has not ended, and goes on after that. */
    private void expectStep(Step step, Step next, Class<? extends Effect<Boolean>> kind, Effect<Boolean> effect) {
        cluster.expectFailure(REPLACE_MEMBER, kind);
        cluster.answer(kind, false).expect(REPLACE_MEMBER, step, effect);
        cluster.answer(kind, true).expect(REPLACE_MEMBER, next, effect);
    }
}
