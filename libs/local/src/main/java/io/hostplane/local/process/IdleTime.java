package io.hostplane.local.process;

import java.time.Duration;
import java.util.stream.Stream;

/**
 * Adds up the time in which some processes had nothing to do. On a loaded machine a healthy start takes any time, but spends it
 * running or waiting for a core. One that is stuck sleeps. Not for several threads.
 */
public final class IdleTime {
    private long lastLook = System.nanoTime();
    private Duration total = Duration.ZERO;

    /** Counts the time since the last look, unless one of them is busy now. */
    public void look(Stream<ProcessId> processes) {
        long now = System.nanoTime();
        if (processes.noneMatch(ProcessId::busy)) {
            total = total.plusNanos(now - lastLook);
        }
        lastLook = now;
    }

    public boolean exceeds(Duration limit) {
        return total.compareTo(limit) > 0;
    }
}
