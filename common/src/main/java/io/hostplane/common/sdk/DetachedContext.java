package io.hostplane.common.sdk;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.reconciler.DefaultContext;
import io.javaoperatorsdk.operator.api.reconciler.ResourceOperations;
import io.javaoperatorsdk.operator.processing.Controller;

/** A context for running a reconciler outside the SDK's event loop, with another client than the controller's. */
public class DetachedContext<P extends HasMetadata> extends DefaultContext<P> {
    private final KubernetesClient client;

    protected DetachedContext(Controller<P> controller, P resource, KubernetesClient client) {
        super(null, controller, resource, false, false);
        this.client = client;
    }

    @Override
    public final KubernetesClient getClient() {
        return client;
    }

    /** These are refused, since they would write with the controller's own client. */
    @Override
    public final ResourceOperations<P> resourceOperations() {
        throw new UnsupportedOperationException("A draft writes no status");
    }
}
