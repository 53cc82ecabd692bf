package io.hostplane.controlplane.operation;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hostplane.common.leader.Leadership;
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
    private static final Leadership LEADER = new Leadership() {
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
                    throw new IllegalStateException("The bucket is down");
                }));
                eventually(() -> assertThat(pass.end()).isBefore(Instant.MAX));
                pauses.add(
                        Duration.between(now.getAndSet(pass.end()), now.get()).toSeconds());
            }
        } finally {
            jobs.stop();
        }

        assertThat(pauses).containsExactly(1L, 2L, 4L, 8L, 16L, 30L, 30L);
    }
}
