package io.hostplane.controlplane.process;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** Limits how many guests start at once. A slot expires, so that a guest that never becomes ready blocks no other. */
final class StartSlots {
    static final Duration LAPSE = Duration.ofSeconds(15);

    private final int count;
    private final LongSupplier nanoTime;
    private final Map<Object, Long> takenAt = new HashMap<>();

    StartSlots(int count, LongSupplier nanoTime) {
        this.count = count;
        this.nanoTime = nanoTime;
    }

    /** Whether the guest holds a slot now. */
    synchronized boolean take(Object guest) {
        long now = nanoTime.getAsLong();
        takenAt.values().removeIf(since -> now - since >= LAPSE.toNanos());
        if (takenAt.size() < count) {
            takenAt.putIfAbsent(guest, now);
        }
        return takenAt.containsKey(guest);
    }

    synchronized void release(Object guest) {
        takenAt.remove(guest);
    }
}
