package io.hostplane.testing;

import static java.util.Objects.requireNonNull;

import io.hostplane.local.Poll;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits on conditions. The limit is there to end a failing test, and says nothing about speed. */
public final class Waiting {
    static final Duration LIMIT = Duration.ofSeconds(Long.getLong("hostplane.patience", 180));

    private Waiting() {}

    /** Repeats the assertions until they pass. */
    public static void eventually(ThrowingRunnable assertions) {
        polling().ignoreExceptions().untilAsserted(assertions);
    }

    /** Repeats the call until it throws nothing, and returns its result. */
    public static <T> T eventuallyGet(Callable<T> call) {
        AtomicReference<T> result = new AtomicReference<>();
        eventually(() -> result.set(call.call()));
        return requireNonNull(result.get());
    }

    /** Fails as soon as the assertions do, within the period. For showing that something does not happen. */
    public static void throughout(Duration period, ThrowingRunnable assertions) {
        long end = System.nanoTime() + period.toNanos();
        polling().atMost(LIMIT.plus(period)).failFast(assertions).until(() -> System.nanoTime() - end >= 0);
    }

    /** For a benchmark, which may take long and should not be slowed by the looks. It ends at once if the check throws. */
    public static void patiently(Runnable check, Callable<Boolean> condition) {
        polling()
                .atMost(Duration.ofMinutes(20))
                .pollInterval(Duration.ofMillis(250))
                .failFast(check::run)
                .ignoreExceptions()
                .until(condition);
    }

    private static ConditionFactory polling() {
        long start = System.nanoTime();
        return Awaitility.await()
                .atMost(LIMIT)
                .pollDelay(Duration.ZERO)
                .pollInterval((count, last) -> Poll.pauseAfter(Duration.ofNanos(System.nanoTime() - start))
                        .plusMillis(50))
                .dontCatchUncaughtExceptions()
                .pollInSameThread();
    }
}
