package io.hostplane.controlplane.operation;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hostplane.api.Reasons;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class JobsTest {
    static final Leadership LEADER = new Leadership() {
        @Override
        public OptionalLong term() {
            return OptionalLong.of(1);
        }

        @Override
        public boolean isSettled() {
            return true;
        }
    };

    @Test
    void thePauseAfterAFailureDoublesUpToHalfAMinute() {
        assertThat(pauses(Reasons.BUCKET_UNAVAILABLE, 100)).containsExactly(1L, 2L, 4L, 8L, 16L, 30L, 30L);
        assertThat(pauses(Reasons.BLOCKED, 0)).containsExactly(1L, 2L, 4L, 8L, 16L, 30L, 30L);
    }

    @Test
    void aTransferThatFailsLateRestsTwiceAsLongUpToFiveMinutes() {
        assertThat(pauses(Reasons.BLOCKED, 100)).containsOnly(200L);
        assertThat(pauses(Reasons.BLOCKED, 1000)).containsOnly(300L);
    }

    /** In seconds, after each of seven attempts that take that many and then fail. */
    private static List<Long> pauses(String reason, int seconds) {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        Clock clock = ((InstantSource) now::get).withZone(ZoneOffset.UTC);
        Jobs jobs = new Jobs(LEADER, clock);
        jobs.setEventHandler(event -> {});
        jobs.start();
        List<Long> pauses = new ArrayList<>();
        try {
            while (pauses.size() < 7) {
                Jobs.OfPass pass = jobs.newPass(new ResourceID("c", "clusters"));
                Throwable unused = catchThrowable(() -> pass.transfer("backup", fence -> {
                    now.updateAndGet(time -> time.plusSeconds(seconds));
                    throw new Problem(reason, "It has failed.");
                }));
                eventually(() -> assertThat(pass.end()).isBefore(Instant.MAX));
                pauses.add(
                        Duration.between(now.getAndSet(pass.end()), now.get()).toSeconds());
            }
        } finally {
            jobs.stop();
        }
        return pauses;
    }
}
