package io.hostplane.common.apply;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Notices that one object is given the same content again and again, because another writer undoes it or because the
 * controller alternates between two states.
 */
public final class LoopDetector {
    public static final int LIMIT = 10;
    static final Duration WINDOW = Duration.ofMinutes(1);

    private record Write(String object, String hash) {}

    private record Sent(Write write, long time) {}

    private final LongSupplier nanoTime;
    private final Deque<Sent> recent = new ArrayDeque<>();
    private final Map<Write, Integer> counts = new HashMap<>();

    public LoopDetector(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    public synchronized boolean isLooping(String object, String hash) {
        while (!recent.isEmpty() && nanoTime.getAsLong() - recent.getFirst().time > WINDOW.toNanos()) {
            counts.computeIfPresent(recent.removeFirst().write, (write, count) -> count == 1 ? null : count - 1);
        }
        return counts.getOrDefault(new Write(object, hash), 0) >= LIMIT;
    }

    public synchronized void wrote(String object, String hash) {
        Write write = new Write(object, hash);
        recent.addLast(new Sent(write, nanoTime.getAsLong()));
        counts.merge(write, 1, Integer::sum);
    }
}
