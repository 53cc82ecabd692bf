package io.hostplane.controlplane.hardening;

import static org.assertj.core.api.Assertions.assertThat;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HardeningQueueTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final ResourceID A = new ResourceID("a");
    private static final ResourceID B = new ResourceID("b");
    private static final ResourceID C = new ResourceID("c");
    private static final ResourceID D = new ResourceID("d");

    @Test
    void aFewGoAtOnceCountingThoseOfTheLastLeaderAndTheRestFollowInOrder() {
        HardeningQueue queue = new HardeningQueue(2, List.of(A), NOW);

        assertThat(Stream.of(B, C, D).filter(id -> queue.enter(id, NOW))).containsExactly(B);
        assertThat(queue.stopWaiting(A))
                .as("A cluster keeps its slot while it restarts")
                .isEmpty();
        assertThat(queue.leave(A)).containsExactly(C);
        assertThat(Stream.of(D, C, B).filter(id -> queue.enter(id, NOW))).containsExactly(C, B);
    }

    @Test
    void oneThatIsStuckOrNoLongerWaitsHoldsUpNoOther() {
        HardeningQueue queue = new HardeningQueue(1, List.of(A), NOW);
        Stream.of(B, C).forEach(id -> queue.enter(id, NOW));
        Instant later = NOW.plus(HardeningQueue.SLOT_TIMEOUT).plusSeconds(1);

        assertThat(queue.enter(C, later)).isFalse();
        assertThat(queue.stopWaiting(B)).containsExactly(C);
        assertThat(queue.enter(C, later)).isTrue();
    }
}
