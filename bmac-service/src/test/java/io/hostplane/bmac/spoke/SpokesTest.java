package io.hostplane.bmac.spoke;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.bmac.BmacProperties;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SpokesTest {
    private static final Access ONE = access("https://127.0.0.1:1");
    private static final Access OTHER = access("https://127.0.0.1:2");

    /** Makes no request, and ends with whatever the test hands it. */
    private static final class Held implements SpokeTask<String> {
        final BlockingQueue<Supplier<String>> ends = new LinkedBlockingQueue<>();
        final AtomicInteger runs = new AtomicInteger();

        @Override
        public String run(RemoteApi spoke) {
            runs.incrementAndGet();
            try {
                return ends.take().get();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private final AtomicInteger wakeups = new AtomicInteger();
    private final Runnable wakeup = wakeups::incrementAndGet;
    private final Held task = new Held();

    private static Access access(String server) {
        return new Access(server, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    private static Spokes retryingAfter(Duration interval) {
        Duration minute = Duration.ofMinutes(1);
        return new Spokes(
                new BmacProperties(false, minute, true, minute, minute, interval),
                new ServiceIdentity("a", "b", "c"),
                new Leadership() {
                    @Override
                    public OptionalLong term() {
                        return OptionalLong.of(1);
                    }

                    @Override
                    public boolean isSettled() {
                        return true;
                    }
                });
    }

    @Test
    void aSpokeThatHangsHoldsNeitherTheCallerNorAnotherSpokeAndIsAskedOnceForAll() {
        Spokes spokes = retryingAfter(Duration.ofHours(1));
        SpokeTask<String> quick = spoke -> "done";

        assertThat(spokes.outcome(ONE, task, wakeup)).isEmpty();
        assertThat(spokes.outcome(ONE, task, () -> wakeups.addAndGet(10))).isEmpty();
        eventually(() -> assertThat(spokes.outcome(OTHER, quick, () -> {})).contains("done"));
        assertThat(wakeups).hasValue(0);

        task.ends.add(() -> "late");
        eventually(() -> assertThat(wakeups).hasValue(11));
        assertThat(spokes.outcome(ONE, task, wakeup)).contains("late");
        assertThat(task.runs).hasValue(1);
    }

    @Test
    void aFailureStandsUntilTheNextSuccess() {
        Spokes spokes = retryingAfter(Duration.ofSeconds(1));
        task.ends.add(() -> {
            throw new IllegalStateException("broken");
        });
        spokes.outcome(ONE, task, wakeup);

        eventually(() -> {
            assertThatThrownBy(() -> spokes.outcome(ONE, task, wakeup))
                    .isInstanceOf(Problem.class)
                    .hasMessageContaining("broken");
            assertThat(task.runs).hasValue(2);
        });

        task.ends.add(() -> "mended");
        eventually(() -> assertThat(spokes.outcome(ONE, task, wakeup)).contains("mended"));
    }
}
