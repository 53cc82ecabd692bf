package io.hostplane.controlplane.runtime;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.common.logging.ClusterContext;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Probes one guest between reconciliations, on the {@link GuestMonitor}'s threads. */
public abstract class HealthProber {
    private static final Logger LOG = LoggerFactory.getLogger(HealthProber.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    private static final Future<?> NO_PROBE = CompletableFuture.completedFuture(null);

    private enum State {
        WAITING,
        PROBING,
        RETIRED
    }

    private final String cluster = requireNonNullElse(MDC.get(ClusterContext.KEY), "");
    private State state = State.WAITING;
    private boolean urgent;
    private Function<Duration, Future<?>> probeAfter = unused -> NO_PROBE;
    private Future<?> nextProbe = NO_PROBE;

    /** Probes once, and returns the time until the next probe. Two threads never call this at once. */
    protected abstract Duration probe();

    /** Called when the guest is no longer monitored. */
    protected void close() {}

    protected final synchronized void probeSoon() {
        if (state == State.PROBING) {
            urgent = true;
        } else {
            plan(Duration.ZERO);
        }
    }

    /** Starts probing. The timer hands each probe to the executor, so a slow guest delays no other. */
    final synchronized void begin(ScheduledExecutorService timer, Executor probes) {
        probeAfter =
                pause -> timer.schedule(() -> probes.execute(this::probeOnce), pause.toNanos(), TimeUnit.NANOSECONDS);
        plan(Duration.ZERO);
    }

    /** Stops probing and returns true, unless a probe is under way. */
    final synchronized boolean retireIfIdle() {
        if (state == State.PROBING) {
            return false;
        }
        retire();
        return true;
    }

    final synchronized void retire() {
        state = State.RETIRED;
        nextProbe.cancel(false);
    }

    private void plan(Duration pause) {
        if (state == State.WAITING) {
            nextProbe.cancel(false);
            nextProbe = probeAfter.apply(pause);
        }
    }

    private void probeOnce() {
        if (!enter()) {
            return;
        }
        Duration pause = AFTER_FAILURE;
        MDC.put(ClusterContext.KEY, cluster);
        try {
            pause = probe();
        } catch (RuntimeException e) {
            LOG.warn("Cannot look at the guest: {}", Problem.explain(e));
        } finally {
            MDC.remove(ClusterContext.KEY);
            leave(pause);
        }
    }

    private synchronized boolean enter() {
        if (state != State.WAITING) {
            return false;
        }
        state = State.PROBING;
        urgent = false;
        return true;
    }

    private synchronized void leave(Duration pause) {
        if (state == State.PROBING) {
            state = State.WAITING;
            plan(urgent ? Duration.ZERO : pause);
        }
    }
}
