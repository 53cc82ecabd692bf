package io.hostplane.controlplane.process;

import io.hostplane.common.leader.Leadership;
import io.hostplane.common.logging.ClusterContext;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.Site;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.ProcessStatus;
import io.hostplane.local.process.Supervision;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** The supervision of one guest: what was last seen of it, and when to look again. */
final class SupervisedGuest {
    private static final Logger LOG = LoggerFactory.getLogger(SupervisedGuest.class);
    private static final Duration WHILE_STARTING = Duration.ofMillis(50);
    private static final Duration OTHERWISE = Duration.ofSeconds(1);

    private final String cluster;
    private final GuestDirectory directory;
    private final Supervision supervision;
    private final Semaphore startSlots;
    private final Leadership leadership;
    private final Runnable onChange;
    private final AtomicBoolean looking = new AtomicBoolean();

    private volatile List<ProcessStatus> seen = List.of();
    private volatile long nextLook = System.nanoTime();

    // Both guarded by this.
    private boolean holdsSlot;
    private boolean closed;

    SupervisedGuest(
            String cluster, GuestDirectory directory, Semaphore startSlots, Leadership leadership, Runnable onChange) {
        this.cluster = cluster;
        this.directory = directory;
        this.supervision = new Supervision(directory.processes());
        this.startSlots = startSlots;
        this.leadership = leadership;
        this.onChange = onChange;
    }

    /** Empty if the last look was at other specs: a ready old version must not pass for the new one. */
    Optional<List<ProcessStatus>> statusesOf(List<ProcessSpec> declared) {
        List<ProcessStatus> statuses = seen;
        if (statuses.stream().map(ProcessStatus::spec).toList().equals(declared)) {
            return Optional.of(statuses);
        }
        nextLook = System.nanoTime();
        return Optional.empty();
    }

    void lookIfDue(Executor executor) {
        if (System.nanoTime() - nextLook >= 0 && looking.compareAndSet(false, true)) {
            executor.execute(this::look);
        }
    }

    synchronized void close() {
        closed = true;
        releaseSlot();
    }

    private void look() {
        boolean starting = false;
        MDC.put(ClusterContext.KEY, cluster);
        try {
            List<ProcessStatus> statuses = supervision.step(this::mayStart);
            starting = statuses.stream().anyMatch(status -> status.phase() == ProcessStatus.Phase.STARTING);
            if (!statuses.equals(seen)) {
                if (statuses.stream().anyMatch(status -> status.name().equals(Component.ETCD) && status.ready())) {
                    directory.noteEtcdInitialized();
                }
                seen = statuses;
                onChange.run();
            }
        } catch (RuntimeException e) {
            LOG.warn("Cannot supervise the guest: {}", Problem.explain(e));
        } finally {
            if (!starting) {
                releaseSlot();
            }
            MDC.remove(ClusterContext.KEY);
            nextLook = System.nanoTime() + (starting ? WHILE_STARTING : OTHERWISE).toNanos();
            looking.set(false);
        }
    }

    private synchronized boolean mayStart(String component) {
        if (closed
                || !leadership.isLeading()
                || (component.equals(Component.ETCD) && directory.data() == Site.Data.LOST)) {
            return false;
        }
        holdsSlot = holdsSlot || startSlots.tryAcquire();
        if (holdsSlot) {
            LOG.info("Starting {}", component);
        }
        return holdsSlot;
    }

    private synchronized void releaseSlot() {
        if (holdsSlot) {
            holdsSlot = false;
            startSlots.release();
        }
    }
}
