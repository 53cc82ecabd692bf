package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.util.Set;

/** Lets background work request a reconcile. Return one from {@code prepareEventSources}. */
public final class Wakeups<P extends HasMetadata> extends AbstractEventSource<Runnable, P> {
    public Wakeups() {
        super(Runnable.class, "wakeups");
    }

    /**
     * An action that requests a reconcile of the context's resource, unless the controller has stopped since. The
     * actions for one resource are equal.
     */
    public static Runnable of(Context<?> context) {
        return new Wakeup(
                (Wakeups<?>) context.eventSourceRetriever().getEventSourceFor(Runnable.class),
                ResourceID.fromResource(context.getPrimaryResource()));
    }

    @Override
    public Set<Runnable> getSecondaryResources(P primary) {
        return Set.of();
    }

    private record Wakeup(Wakeups<?> source, ResourceID resource) implements Runnable {
        @Override
        public void run() {
            if (source.isRunning()) {
                source.getEventHandler().handleEvent(new Event(resource));
            }
        }
    }
}
