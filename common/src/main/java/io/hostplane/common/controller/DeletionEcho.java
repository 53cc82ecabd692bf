package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import io.javaoperatorsdk.operator.processing.event.source.controller.ControllerEventSource;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Tells the Operator SDK of each deletion once more, a little later. A pass that ends after its resource has gone, as the one
 * that removes the last finalizer often does, makes the SDK's state for that resource anew, and only a deletion removes it.
 */
final class DeletionEcho<P extends HasMetadata> extends AbstractEventSource<DeletionEcho.None, P>
        implements ResourceEventAware<P> {
    private static final Executor LATER = CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS);

    /** It has no resources of its own. */
    enum None {}

    /** Its lock orders the echo among the real events, and guards {@link #echoing}. */
    private final ControllerEventSource<P> primaries;

    private boolean echoing;

    DeletionEcho(ControllerEventSource<P> primaries) {
        super(None.class, "deletion-echo");
        this.primaries = primaries;
    }

    @Override
    public void onResourceDeleted(P resource) {
        if (!echoing) {
            LATER.execute(() -> echo(resource));
        }
    }

    @Override
    public Set<None> getSecondaryResources(P primary) {
        return Set.of();
    }

    private void echo(P deleted) {
        synchronized (primaries) {
            // A namesake has taken the state over.
            if (!primaries.isRunning()
                    || primaries.get(ResourceID.fromResource(deleted)).isPresent()) {
                return;
            }
            echoing = true;
            try {
                primaries.onDelete(deleted, false);
            } finally {
                echoing = false;
            }
        }
    }
}
