package io.hostplane.common.task;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackgroundTasksTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
    private static final ResourceID ID = new ResourceID("one", "clusters");

    private final Queue<Runnable> lane = new ConcurrentLinkedQueue<>();
    private final AtomicInteger reconciliations = new AtomicInteger();
    private final AtomicInteger runs = new AtomicInteger();
    private OptionalLong term = OptionalLong.of(1);
    private final BackgroundTasks<HostedCluster> tasks = new BackgroundTasks<>(
            "tasks",
            new Leadership() {
                @Override
                public OptionalLong term() {
                    return term;
                }

                @Override
                public boolean isSettled() {
                    return true;
                }
            },
            Clock.fixed(NOW, ZoneOffset.UTC));

    BackgroundTasksTest() {
        tasks.setEventHandler(event -> reconciliations.incrementAndGet());
        tasks.start();
    }

    @Test
    void aTaskRunsOnceAndItsEndTriggersAReconciliation() {
        assertThat(tasks.ask(ID, counting("a"))).isEmpty();
        assertThat(tasks.ask(ID, counting("a"))).isEmpty();
        lane.remove().run();

        assertThat(reconciliations).hasValue(1);
        assertThat(tasks.ask(ID, counting("a"))).contains(1);
        assertThat(lane).isEmpty();
        assertThat(tasks.nextDue(ID)).isEmpty();
    }

    @Test
    void aFormerLeaderDoesNoWorkAndTheFailureStandsUntilTheRetry() {
        tasks.ask(ID, counting("a"));
        term = OptionalLong.empty();
        lane.remove().run();

        assertThat(runs).hasValue(0);
        assertThatThrownBy(() -> tasks.ask(ID, counting("a"))).isInstanceOf(Problem.class);
        assertThat(tasks.nextDue(ID)).contains(NOW.plusSeconds(1));
    }

    @Test
    void aCancelledTaskDoesNotStart() {
        tasks.ask(ID, counting("a"));
        assertThat(tasks.cancel(ID)).isTrue();
        lane.remove().run();

        assertThat(runs).hasValue(0);
        assertThat(reconciliations).hasValue(0);
    }

    @Test
    void anExclusiveTaskWaitsForTheOneThatItReplaces() {
        Task<Boolean> upload = new Task<>("upload", lane::add, fence -> {
            tasks.ask(ID, counting("delete").exclusive());
            return true;
        });
        tasks.ask(ID, upload.exclusive());
        lane.remove().run();
        assertThat(lane).isEmpty();
        assertThat(reconciliations).hasValue(1);

        tasks.ask(ID, counting("delete").exclusive());
        assertThat(lane).hasSize(1);
    }

    @Test
    void aTaskThatRepeatsByItselfReportsOnlyChanges() {
        Task<Boolean> check = new Task<>("check", tasks.lane("check", 1), fence -> runs.incrementAndGet() > 2);
        tasks.ask(ID, check.every(Duration.ofMillis(1)).whenDue(Task.WhenDue.RUN));

        eventually(() -> assertThat(runs).hasValueGreaterThan(5));
        tasks.stop();
        assertThat(reconciliations).hasValue(2);
    }

    @Test
    void theBackOffDoublesUpToItsLimit() {
        BackOff backOff = new BackOff(Duration.ofSeconds(1), Duration.ofSeconds(5));
        assertThat(Stream.generate(backOff::next).limit(5).map(Duration::toSeconds))
                .containsExactly(1L, 2L, 4L, 5L, 5L);

        backOff.reset();
        assertThat(backOff.next()).hasSeconds(1);
    }

    private Task<Integer> counting(String key) {
        return new Task<>(key, lane::add, fence -> runs.incrementAndGet());
    }
}
