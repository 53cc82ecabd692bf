package io.hostplane.controlplane.runtime;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.common.logging.ClusterContext;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Watches one guest between passes, on the {@link GuestMonitor}'s threads. */
public abstract class Lookout {
    private static final Logger LOG = LoggerFactory.getLogger(Lookout.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    private final String cluster = requireNonNullElse(MDC.get(ClusterContext.KEY), "");
    private final AtomicBoolean looking = new AtomicBoolean();
    private volatile boolean urgent = true;
    private volatile long nextLook;

    /** Returns the time until the next look. Never called by two threads at once. */
    protected abstract Duration look();

    /** The guest is no longer watched. */
    protected void close() {}

    protected final void lookSoon() {
        urgent = true;
    }

    /** Prevents any further look, unless one is under way. */
    final boolean retire() {
        return looking.compareAndSet(false, true);
    }

    final void lookIfDue(Executor executor) {
        if ((urgent || System.nanoTime() - nextLook >= 0) && looking.compareAndSet(false, true)) {
            urgent = false;
            executor.execute(this::lookOnce);
        }
    }

    private void lookOnce() {
        Duration pause = AFTER_FAILURE;
        MDC.put(ClusterContext.KEY, cluster);
        try {
            pause = look();
        } catch (RuntimeException e) {
            LOG.warn("Cannot look at the guest: {}", Problem.explain(e));
        } finally {
            MDC.remove(ClusterContext.KEY);
            nextLook = System.nanoTime() + pause.toNanos();
            looking.set(false);
        }
    }
}
