package io.hostplane.common.sdk;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.ReconcilerUtilsInternal;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.processing.Controller;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import java.util.List;

/** The parts of a running {@link Controller} that the SDK's API for reconcilers does not offer. */
public final class ControllerInternals {
    private ControllerInternals() {}

    public static String nameOf(Reconciler<?> reconciler) {
        return ReconcilerUtilsInternal.getNameFor(reconciler);
    }

    /** The cache of the controller's own resources. */
    public static <P extends HasMetadata> IndexerResourceCache<P> resources(Controller<P> controller) {
        return controller.getEventSourceManager().getControllerEventSource();
    }

    public static <P extends HasMetadata> List<EventSource<?, P>> eventSources(Controller<P> controller) {
        return List.copyOf(controller.getEventSourceManager().getRegisteredEventSources());
    }

    /** Call this before the controller starts. */
    public static <P extends HasMetadata> void addEventSource(Controller<P> controller, EventSource<?, P> source) {
        controller.getEventSourceManager().registerEventSource(source);
    }

    public static void enqueue(Controller<?> controller, HasMetadata resource) {
        controller.getEventProcessor().handleEvent(new Event(ResourceID.fromResource(resource)));
    }
}
