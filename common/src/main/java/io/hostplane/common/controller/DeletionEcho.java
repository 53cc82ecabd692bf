package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.api.reconciler.RetryInfo;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.controller.ControllerEventSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Repeats the deletion of a resource that went during its pass, as it often does in the pass that removes its last finalizer.
 * The rest of that pass makes the Operator SDK's state for the resource anew, and only a deletion removes that state.
 */
final class DeletionEcho<P extends HasMetadata> implements Metrics {
    private final KubernetesSerialization json;
    private volatile @Nullable ControllerEventSource<P> primaries;

    DeletionEcho(KubernetesSerialization json) {
        this.json = json;
    }

    void into(ControllerEventSource<P> source) {
        primaries = source;
    }

    @Override
    @SuppressWarnings("unchecked") // It observes one controller.
    public void reconciliationFinished(HasMetadata resource, @Nullable RetryInfo retry, Map<String, Object> metadata) {
        ControllerEventSource<P> source = primaries;
        if (source == null || !isGone(source, resource)) {
            return;
        }
        P deleted = json.clone((P) resource);
        // The SDK holds back an event that is older than the pass's own writes.
        deleted.getMetadata().setResourceVersion(Long.toString(Long.MAX_VALUE));
        // Real events take this lock too, so a namesake's first one comes after the echo.
        synchronized (source) {
            if (isGone(source, resource)) {
                source.onDelete(deleted, false);
            }
        }
    }

    private static boolean isGone(ControllerEventSource<?> source, HasMetadata resource) {
        return source.isRunning()
                && source.get(ResourceID.fromResource(resource)).isEmpty();
    }
}
