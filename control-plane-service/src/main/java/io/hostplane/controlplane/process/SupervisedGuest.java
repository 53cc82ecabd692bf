package io.hostplane.controlplane.process;

import io.hostplane.common.leader.Leadership;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.runtime.HealthProber;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.ProcessStatus;
import io.hostplane.local.process.ProcessSupervisor;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Supervises one guest's processes, and remembers their last status. */
final class SupervisedGuest extends HealthProber {
    private static final Logger LOG = LoggerFactory.getLogger(SupervisedGuest.class);
    private static final Duration WHILE_STARTING = Duration.ofMillis(50);
    private static final Duration WHILE_QUEUED = Duration.ofMillis(500);
    private static final Duration OTHERWISE = Duration.ofSeconds(2);

    private final GuestDirectory directory;
    private final ProcessSupervisor supervisor;
    private final StartSlots slots;
    private final Leadership leadership;
    private final Runnable onChange;
    private volatile List<ProcessStatus> seen = List.of();
    private volatile boolean closed;
    private boolean queued;

    SupervisedGuest(GuestDirectory directory, StartSlots slots, Leadership leadership, Runnable onChange) {
        this.directory = directory;
        this.supervisor = new ProcessSupervisor(directory.processes());
        this.slots = slots;
        this.leadership = leadership;
        this.onChange = onChange;
    }

    /** Returns nothing if the last probe saw other specs, so that a ready old version is not mistaken for the new one. */
    Optional<List<ProcessStatus>> statusesOf(List<ProcessSpec> declared) {
        List<ProcessStatus> statuses = seen;
        if (statuses.stream().map(ProcessStatus::spec).toList().equals(declared)) {
            return Optional.of(statuses);
        }
        probeSoon();
        return Optional.empty();
    }

    @Override
    protected Duration probe() {
        queued = false;
        List<ProcessStatus> statuses = supervisor.step(this::mayStart);
        if (!statuses.equals(seen)) {
            if (statuses.stream().anyMatch(status -> status.name().equals(Component.ETCD) && status.ready())) {
                directory.noteEtcdInitialized();
            }
            seen = statuses;
            onChange.run();
        }
        if (statuses.stream().anyMatch(status -> status.phase() == ProcessStatus.Phase.STARTING)) {
            return WHILE_STARTING;
        }
        slots.release(this);
        return queued ? WHILE_QUEUED : OTHERWISE;
    }

    @Override
    protected void close() {
        closed = true;
        slots.release(this);
    }

    private boolean mayStart(String component) {
        if (closed
                || !leadership.isLeading()
                || (component.equals(Component.ETCD) && directory.data() == EtcdStorage.Data.LOST)) {
            return false;
        }
        queued = !slots.take(this);
        if (!queued) {
            LOG.info("Starting {}", component);
        }
        return !queued;
    }
}
