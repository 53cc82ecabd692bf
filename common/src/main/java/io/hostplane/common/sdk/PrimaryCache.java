package io.hostplane.common.sdk;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import io.javaoperatorsdk.operator.processing.event.source.controller.ControllerEventSource;
import java.util.stream.Stream;

/** The SDK's cache of a controller's own resources, which its public API does not reach from a reconciliation. */
public final class PrimaryCache {
    private PrimaryCache() {}

    /** Caches the result of a write to the resource, so that the next reconciliation does not act on an older copy. */
    public static <P extends HasMetadata> void update(Context<P> context, P written) {
        P before = context.getPrimaryResource();
        context.eventSourceRetriever()
                .getControllerEventSource()
                .handleRecentResourceUpdate(ResourceID.fromResource(before), written, before);
    }

    /** Whether the cache that {@code EventSourceContext.getPrimaryCache} gave still runs. It is emptied as it stops. */
    public static boolean isRunning(IndexerResourceCache<?> primaryCache) {
        return ((ControllerEventSource<?>) primaryCache).isRunning();
    }

    public static <P extends HasMetadata> Stream<P> list(Context<P> context) {
        return context.eventSourceRetriever().getControllerEventSource().list();
    }
}
