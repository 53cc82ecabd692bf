package io.hostplane.local.process;

import io.hostplane.local.LocalException;
import io.hostplane.local.Poll;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Limits the wait for a start. The wait lasts while the processes make progress, and no longer than an overall timeout. */
public final class StartupDeadline {
    public static final Duration USUAL_TIMEOUT = Duration.ofMinutes(15);

    private final long start = System.nanoTime();
    private final Duration timeout;
    private final Supplier<Stream<ProcessId>> processes;

    /** The timeout begins now. */
    public StartupDeadline(Duration timeout, Supplier<Stream<ProcessId>> processes) {
        this.timeout = timeout;
        this.processes = processes;
    }

    public static StartupDeadline with(ProcessGroup group) {
        return new StartupDeadline(USUAL_TIMEOUT, group::started);
    }

    /** Returns a deadline for a server whose processes cannot be seen, so that all time counts as idle. */
    public static StartupDeadline blind() {
        return new StartupDeadline(USUAL_TIMEOUT, Stream::empty);
    }

    /** Whether the condition came true before the processes had been idle for that long. Throws at the timeout. */
    public boolean until(String awaited, Duration idleLimit, BooleanSupplier condition) {
        IdleTime idle = new IdleTime();
        long begun = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (isOverdue(awaited, idle, idleLimit)) {
                return false;
            }
            Poll.pause(Poll.pauseAfter(Duration.ofNanos(System.nanoTime() - begun)));
        }
        return true;
    }

    /** Makes one check of {@link #until}, for a caller that has its own loop. */
    public boolean isOverdue(String awaited, IdleTime idle, Duration idleLimit) {
        requireTimeFor(awaited);
        idle.look(processes.get());
        return idle.exceeds(idleLimit);
    }

    void requireTimeFor(String awaited) {
        if (System.nanoTime() - start > timeout.toNanos()) {
            throw new LocalException("The timeout of %d s has passed while waiting for %s. 'up --timeout' sets another."
                    .formatted(timeout.toSeconds(), awaited));
        }
    }
}
