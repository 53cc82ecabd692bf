package io.hostplane.controlplane.runtime;

import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.Threads;
import io.hostplane.common.shard.LetsGo;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Watches the guests while this replica leads, and triggers a reconciliation when one changes. Each probe borrows a
 * thread of its own, so a guest that hangs delays no other, and a quiet fleet causes no reconciliations.
 */
public final class GuestMonitor extends AbstractEventSource<HealthProber, HostedControlPlane> implements LetsGo {
    private static final long PERIOD_MILLIS = 2000;

    private final Map<ResourceID, Map<Class<?>, HealthProber>> guests = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer =
            new ScheduledThreadPoolExecutor(2, Threads.daemons("guest-timer"), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService probes = Executors.newCachedThreadPool(Threads.daemons("guest"));
    private final List<Runnable> periodicTasks;

    /** The periodic tasks run every few seconds, and must not throw. */
    public GuestMonitor(Runnable... periodicTasks) {
        super(HealthProber.class, "guest-monitor");
        this.periodicTasks = List.of(periodicTasks);
    }

    public static GuestMonitor of(Context<HostedControlPlane> context) {
        return (GuestMonitor) context.eventSourceRetriever().getEventSourceFor(HealthProber.class);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // No task throws, and stop ends them.
    public void start() {
        super.start();
        periodicTasks.forEach(task -> timer.scheduleWithFixedDelay(task, 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS));
    }

    @Override
    public void stop() {
        super.stop();
        timer.shutdownNow();
        // The probes are not interrupted: one that has stopped a process should still start its successor.
        probes.shutdown();
        guests.values().forEach(probers -> probers.values().forEach(HealthProber::close));
    }

    /** Returns the guest's prober of this type, and starts one if there is none. The factory gets a callback that triggers a reconciliation. */
    public <L extends HealthProber> L follow(ResourceID id, Class<L> type, Function<Runnable, L> make) {
        return type.cast(guests.computeIfAbsent(id, unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(type, unused -> {
                    L prober = make.apply(() -> getEventHandler().handleEvent(new Event(id)));
                    prober.begin(timer, probes);
                    return prober;
                }));
    }

    public <L extends HealthProber> Optional<L> following(ResourceID id, Class<L> type) {
        return Optional.ofNullable(probers(id).get(type)).map(type::cast);
    }

    public void forget(ResourceID id) {
        Optional.ofNullable(guests.remove(id))
                .ifPresent(probers -> probers.values().forEach(GuestMonitor::end));
    }

    public void forget(ResourceID id, Class<? extends HealthProber> type) {
        Optional.ofNullable(guests.get(id)).map(probers -> probers.remove(type)).ifPresent(GuestMonitor::end);
    }

    private Map<Class<?>, HealthProber> probers(ResourceID id) {
        return guests.getOrDefault(id, Map.of());
    }

    private static void end(HealthProber prober) {
        prober.retire();
        prober.close();
    }

    @Override
    public boolean letGo(Context<?> context) {
        ResourceID id = ResourceID.fromResource(context.getPrimaryResource());
        boolean idle =
                probers(id).values().stream().map(HealthProber::retireIfIdle).reduce(true, Boolean::logicalAnd);
        if (idle) {
            forget(id);
        }
        return idle;
    }

    @Override
    public Set<HealthProber> getSecondaryResources(HostedControlPlane primary) {
        return Set.of();
    }
}
