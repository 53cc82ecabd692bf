package io.hostplane.local;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something that gives no signal. */
public final class Poll {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private Poll() {}

    /** Returns whether the condition became true within the limit. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(limit) >= 0) {
                return false;
            }
            pause(pauseAfter(waited));
        }
        return true;
    }

    /** Returns a pause that grows with the wait, because on a busy machine polling slows down what is awaited. */
    public static Duration pauseAfter(Duration waited) {
        return Duration.ofNanos(
                Math.max(SHORTEST_PAUSE.toNanos(), Math.min(waited.toNanos() / 15, LONGEST_PAUSE.toNanos())));
    }

    public static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LocalException("Interrupted.", e);
        }
    }
}
