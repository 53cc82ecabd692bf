package io.hostplane.controlplane.process;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.Threads;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.logging.ClusterContext;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.MDC;

/**
 * Supervises the guests while this replica leads, and asks for a pass when one changes. Each guest is looked at on a
 * thread of its own, taken only for that look, so one that hangs delays no other and a quiet fleet costs no passes.
 */
final class GuestMonitor extends AbstractEventSource<ComponentStatus, HostedControlPlane> {
    private static final long TICK_MILLIS = 50;
    private static final long SWEEP_MILLIS = 2000;

    private final Map<ResourceID, SupervisedGuest> guests = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2, Threads.daemons("guest-timer"));
    private final ExecutorService looks = Executors.newCachedThreadPool(Threads.daemons("guest"));
    private final Semaphore startSlots;
    private final Leadership leadership;
    private final ReleasedGuests released;

    GuestMonitor(int concurrentStarts, Leadership leadership, ReleasedGuests released) {
        super(ComponentStatus.class, "guest-monitor");
        this.startSlots = new Semaphore(concurrentStarts);
        this.leadership = leadership;
        this.released = released;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Neither task throws, and stop ends them.
    public void start() {
        super.start();
        timer.scheduleWithFixedDelay(
                () -> guests.values().forEach(guest -> guest.lookIfDue(looks)), 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
        timer.scheduleWithFixedDelay(released::sweep, 0, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void stop() {
        super.stop();
        timer.shutdownNow();
        // Not interrupted: a look that has stopped a process should still start its successor.
        looks.shutdown();
    }

    SupervisedGuest follow(ResourceID id, GuestDirectory directory) {
        String cluster = requireNonNullElse(MDC.get(ClusterContext.KEY), id.getName());
        return guests.computeIfAbsent(
                id,
                unused -> new SupervisedGuest(
                        cluster,
                        directory,
                        startSlots,
                        leadership,
                        () -> getEventHandler().handleEvent(new Event(id))));
    }

    void forget(ResourceID id) {
        Optional.ofNullable(guests.remove(id)).ifPresent(SupervisedGuest::close);
    }

    @Override
    public Set<ComponentStatus> getSecondaryResources(HostedControlPlane primary) {
        return Set.of();
    }
}
