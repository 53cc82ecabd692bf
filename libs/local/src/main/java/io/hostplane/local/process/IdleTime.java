package io.hostplane.local.process;

import java.time.Duration;
import java.util.stream.Stream;

/**
 * Adds up the time in which some processes were idle. On a loaded machine a healthy start can take any time, but spends it running or
 * waiting for a core, while a stuck process sleeps. This class is not thread-safe.
 */
public final class IdleTime {
    private long lastLook = System.nanoTime();
    private Duration total = Duration.ZERO;

    /** Adds the time since the previous call, unless one of the processes is busy now. */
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
