package io.hostplane.controlplane.operation;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.status.Problem;
import io.hostplane.common.task.BackgroundTasks;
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

class OperationJobsTest {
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
        assertThat(pauses(Reasons.BUCKET_UNAVAILABLE, 100)).containsExactly(1L, 2L, 4L, 8L, 16L, 30L, 30L);
        assertThat(pauses(Reasons.BLOCKED, 0)).containsExactly(1L, 2L, 4L, 8L, 16L, 30L, 30L);
    }

    @Test
    void aTransferThatFailsLateRestsTwiceAsLongUpToFiveMinutes() {
        assertThat(pauses(Reasons.BLOCKED, 100)).containsOnly(200L);
        assertThat(pauses(Reasons.BLOCKED, 1000)).containsOnly(300L);
    }

    static OperationJobs.Lanes startLanes(Clock clock) {
        BackgroundTasks<HostedControlPlane> tasks = new BackgroundTasks<>("jobs", LEADER, clock);
        tasks.setEventHandler(event -> {});
        tasks.start();
        return new OperationJobs.Lanes(tasks);
    }

    /** In seconds, after each of seven attempts that take that many and then fail. */
    private static List<Long> pauses(String reason, int seconds) {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        Clock clock = ((InstantSource) now::get).withZone(ZoneOffset.UTC);
        OperationJobs.Lanes lanes = startLanes(clock);
        List<Long> pauses = new ArrayList<>();
        try {
            while (pauses.size() < 7) {
                OperationJobs jobs = new OperationJobs(lanes, new ResourceID("c", "clusters"));
                Throwable unused = catchThrowable(() -> jobs.transfer("backup", fence -> {
                    now.updateAndGet(time -> time.plusSeconds(seconds));
                    throw new Problem(reason, "It has failed.");
                }));
                eventually(() -> assertThat(jobs.end()).isPresent());
                pauses.add(Duration.between(now.getAndSet(jobs.end().orElseThrow()), now.get())
                        .toSeconds());
            }
        } finally {
            lanes.tasks().stop();
        }
        return pauses;
    }
}
