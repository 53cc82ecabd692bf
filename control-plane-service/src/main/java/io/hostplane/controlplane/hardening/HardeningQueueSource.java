package io.hostplane.controlplane.hardening;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.shard.LetsGo;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/** Holds the {@link HardeningQueue} while this replica leads, and triggers a reconciliation of a cluster that can get a slot. */
final class HardeningQueueSource extends AbstractEventSource<HardeningQueue, HostedControlPlane>
        implements LetsGo, ResourceEventAware<HostedControlPlane> {
    private final Supplier<HardeningQueue> queue;

    HardeningQueueSource(EventSourceContext<HostedControlPlane> context, int atOnce, Clock clock) {
        super(HardeningQueue.class, "hardening-turns");
        // The queue is made in the first reconciliation, when the cache has been filled.
        queue = SingletonSupplier.of(() -> new HardeningQueue(
                atOnce,
                context.getPrimaryCache()
                        .list(HardeningQueueSource::isUnderWay)
                        .map(ResourceID::fromResource)
                        .toList(),
                clock.instant()));
    }

    static HardeningQueueSource of(Context<HostedControlPlane> context) {
        return (HardeningQueueSource) context.eventSourceRetriever().getEventSourceFor(HardeningQueue.class);
    }

    boolean enter(ResourceID id, Instant now) {
        return queue.get().enter(id, now);
    }

    void leave(ResourceID id) {
        wake(queue.get().leave(id));
    }

    void stopWaiting(ResourceID id) {
        wake(queue.get().stopWaiting(id));
    }

    @Override
    public boolean letGo(Context<?> context) {
        leave(ResourceID.fromResource(context.getPrimaryResource()));
        return true;
    }

    @Override
    public void onResourceDeleted(HostedControlPlane controlPlane) {
        leave(ResourceID.fromResource(controlPlane));
    }

    @Override
    public Set<HardeningQueue> getSecondaryResources(HostedControlPlane primary) {
        return Set.of();
    }

    private void wake(List<ResourceID> next) {
        next.forEach(id -> getEventHandler().handleEvent(new Event(id)));
    }

    private static boolean isUnderWay(HostedControlPlane controlPlane) {
        return Stream.of(ConditionTypes.KUBELETS_VERIFIED, Operation.ROTATE_ENCRYPTION_KEY.condition())
                .flatMap(type -> Condition.find(controlPlane.status().conditions(), type).stream())
                .anyMatch(condition -> condition.reason().equals(Reasons.IN_PROGRESS));
    }
}
