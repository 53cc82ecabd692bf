package io.hostplane.common.sdk;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.api.reconciler.RetryInfo;
import io.javaoperatorsdk.operator.processing.Controller;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.EventProcessor;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceAction;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import io.javaoperatorsdk.operator.processing.event.source.controller.ControllerEventSource;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceDeleteEvent;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a deleted resource apart from the next one of its name. The Operator SDK has one state for each name, and drops it on a
 * deletion with whatever event came meanwhile. A pass that ends after that writes its result into the namesake's state. So:
 *
 * <ol>
 *   <li>A deletion reaches the SDK only while the name has no pass.
 *   <li>Once the SDK has dropped a name's state, the resource that now has the name is announced anew.
 *   <li>Another UID counts as a deletion, since a new list after a broken watch reports none.
 * </ol>
 */
public final class RecreatedResources<P extends HasMetadata> extends AbstractEventSource<RecreatedResources.Nothing, P>
        implements Metrics, ResourceEventAware<P> {

    /** An event source must name a type. */
    interface Nothing {}

    private final Map<ResourceID, P> lastSeen = new ConcurrentHashMap<>();
    private final Map<ResourceID, ResourceDeleteEvent> heldDeletions = new ConcurrentHashMap<>();

    /** The passes that are queued or running. Guarded, as {@link #leaving} is, by the lock of the SDK's event processor. */
    private final Map<ResourceID, Integer> passes = new HashMap<>();

    /** The names that were deleted, and whose state the SDK still has. */
    private final Set<ResourceID> leaving = new HashSet<>();

    private volatile @Nullable Controller<P> controller;

    public RecreatedResources() {
        super(Nothing.class, "namesakes");
    }

    /** Before the controller starts. It must report to this as one of its {@link Metrics}. */
    public void guard(Controller<P> guarded) {
        controller = guarded;
        guarded.getEventSourceManager().registerEventSource(this);
        primaries().setEventHandler(this::forward);
    }

    @Override
    public void onResourceCreated(P resource) {
        P earlier = lastSeen.put(ResourceID.fromResource(resource), resource);
        if (earlier != null
                && !earlier.getMetadata().getUid().equals(resource.getMetadata().getUid())) {
            tellEventSources(ResourceAction.DELETED, earlier);
            tellEventSources(ResourceAction.ADDED, resource);
            forward(new ResourceDeleteEvent(ResourceAction.DELETED, ResourceID.fromResource(earlier), earlier, true));
        }
    }

    @Override
    public void onResourceUpdated(P after, P before) {
        onResourceCreated(after);
    }

    @Override
    public void onResourceDeleted(P resource) {
        lastSeen.remove(ResourceID.fromResource(resource));
    }

    @Override
    public void reconciliationSubmitted(HasMetadata resource, @Nullable RetryInfo retry, Map<String, Object> metadata) {
        passes.merge(ResourceID.fromResource(resource), 1, Integer::sum);
    }

    @Override
    @SuppressWarnings("unchecked") // It observes one controller.
    public void reconciliationFinished(HasMetadata resource, @Nullable RetryInfo retry, Map<String, Object> metadata) {
        ResourceID id = ResourceID.fromResource(resource);
        if (isGone(id)) {
            // The watch's events take this lock too, so a namesake's first one comes afterwards.
            synchronized (primaries()) {
                if (heldDeletions.containsKey(id) && isGone(id)) {
                    // The rest of the pass may have set a timer, or followed a Secret.
                    tellEventSources(ResourceAction.DELETED, (P) resource);
                }
            }
        }
        synchronized (processor()) {
            if (passes.computeIfPresent(id, (unused, count) -> count == 1 ? null : count - 1) == null) {
                Optional.ofNullable(heldDeletions.remove(id)).ifPresent(this::forward);
            }
        }
    }

    @Override
    public void cleanupDone(ResourceID id, Map<String, Object> metadata) {
        leaving.remove(id);
        var wanted = controller().getConfiguration().getInformerConfig().getOnAddFilter();
        primaries()
                .get(id)
                .filter(namesake -> wanted == null || wanted.accept(namesake))
                .ifPresent(namesake -> processor().handleEvent(new ResourceEvent(ResourceAction.ADDED, id, namesake)));
    }

    @Override
    public Set<Nothing> getSecondaryResources(P primary) {
        return Set.of();
    }

    private void forward(Event event) {
        ResourceID id = event.getRelatedCustomResourceID();
        synchronized (processor()) {
            if (!(event instanceof ResourceDeleteEvent deletion)) {
                // A namesake's own events would make the SDK forget the deletion that it is working on.
                processor().handleEvent(leaving.contains(id) ? new Event(id) : event);
            } else if (passes.containsKey(id)) {
                heldDeletions.put(id, deletion);
            } else {
                leaving.add(id);
                processor().handleEvent(deletion);
            }
        }
    }

    private boolean isGone(ResourceID id) {
        return primaries().isRunning() && primaries().get(id).isEmpty();
    }

    private void tellEventSources(ResourceAction action, P resource) {
        controller().getEventSourceManager().broadcastOnResourceEvent(action, resource, null);
    }

    private ControllerEventSource<P> primaries() {
        return controller().getEventSourceManager().getControllerEventSource();
    }

    private EventProcessor<P> processor() {
        return controller().getEventProcessor();
    }

    private Controller<P> controller() {
        return requireNonNull(controller);
    }
}
