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
 * Watches the guests while this replica leads, and asks for a pass when one changes. Each guest is looked at on a thread
 * of its own, taken only for that look, so one that hangs delays no other and a quiet fleet costs no passes.
 */
public final class GuestMonitor extends AbstractEventSource<HealthProber, HostedControlPlane> implements LetsGo {
    private static final long CHORE_MILLIS = 2000;

    private final Map<ResourceID, Map<Class<?>, HealthProber>> guests = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer =
            new ScheduledThreadPoolExecutor(2, Threads.daemons("guest-timer"), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService looks = Executors.newCachedThreadPool(Threads.daemons("guest"));
    private final List<Runnable> chores;

    /** The chores are run every few seconds, and must not throw. */
    public GuestMonitor(Runnable... chores) {
        super(HealthProber.class, "guest-monitor");
        this.chores = List.of(chores);
    }

    public static GuestMonitor of(Context<HostedControlPlane> context) {
        return (GuestMonitor) context.eventSourceRetriever().getEventSourceFor(HealthProber.class);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // No task throws, and stop ends them.
    public void start() {
        super.start();
        chores.forEach(chore -> timer.scheduleWithFixedDelay(chore, 0, CHORE_MILLIS, TimeUnit.MILLISECONDS));
    }

    @Override
    public void stop() {
        super.stop();
        timer.shutdownNow();
        // Not interrupted: a look that has stopped a process should still start its successor.
        looks.shutdown();
        guests.values().forEach(lookouts -> lookouts.values().forEach(HealthProber::close));
    }

    /** The guest's lookout of this type. A new one is made from the call that asks for a pass. */
    public <L extends HealthProber> L follow(ResourceID id, Class<L> type, Function<Runnable, L> make) {
        return type.cast(guests.computeIfAbsent(id, unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(type, unused -> {
                    L lookout = make.apply(() -> getEventHandler().handleEvent(new Event(id)));
                    lookout.begin(timer, looks);
                    return lookout;
                }));
    }

    public <L extends HealthProber> Optional<L> following(ResourceID id, Class<L> type) {
        return Optional.ofNullable(lookouts(id).get(type)).map(type::cast);
    }

    public void forget(ResourceID id) {
        Optional.ofNullable(guests.remove(id))
                .ifPresent(lookouts -> lookouts.values().forEach(GuestMonitor::end));
    }

    public void forget(ResourceID id, Class<? extends HealthProber> type) {
        Optional.ofNullable(guests.get(id))
                .map(lookouts -> lookouts.remove(type))
                .ifPresent(GuestMonitor::end);
    }

    private Map<Class<?>, HealthProber> lookouts(ResourceID id) {
        return guests.getOrDefault(id, Map.of());
    }

    private static void end(HealthProber lookout) {
        lookout.retire();
        lookout.close();
    }

    @Override
    public boolean letGo(Context<?> context) {
        ResourceID id = ResourceID.fromResource(context.getPrimaryResource());
        boolean idle =
                lookouts(id).values().stream().map(HealthProber::retireIfIdle).reduce(true, Boolean::logicalAnd);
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
