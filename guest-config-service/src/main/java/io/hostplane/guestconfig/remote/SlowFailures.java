package io.hostplane.guestconfig.remote;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** Remembers work that failed slowly, as behind a dead webhook, so that it does not delay every repair in its guest. */
public final class SlowFailures {
    private static final Duration SLOW = Duration.ofSeconds(3);
    private static final Duration REMEMBERED = Duration.ofMinutes(1);

    private record Failure(long time, KubernetesClientException cause) {}

    private final LongSupplier nanoTime;
    private final Map<Object, Failure> failures = new HashMap<>();

    SlowFailures(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** Does the work, or throws what equal work has thrown slowly within the last minute. */
    public void unlessRecent(Object key, Runnable work) {
        long start = nanoTime.getAsLong();
        failures.values().removeIf(failure -> start - failure.time() >= REMEMBERED.toNanos());
        Failure recent = failures.isEmpty() ? null : failures.get(key);
        if (recent != null) {
            throw recent.cause();
        }
        try {
            work.run();
        } catch (KubernetesClientException e) {
            long end = nanoTime.getAsLong();
            if (end - start >= SLOW.toNanos()) {
                failures.put(key, new Failure(end, e));
            }
            throw e;
        }
    }
}
