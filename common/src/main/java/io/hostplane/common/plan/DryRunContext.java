package io.hostplane.common.plan;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.client.ManagementClients;
import io.javaoperatorsdk.operator.api.reconciler.DefaultContext;
import io.javaoperatorsdk.operator.api.reconciler.ResourceOperations;
import io.javaoperatorsdk.operator.processing.Controller;

/** What a {@link Planner} is given. */
public final class DryRunContext<P extends HasMetadata> extends DefaultContext<P> {
    private final Draft draft;
    private final KubernetesClient client;

    public DryRunContext(Controller<P> controller, P resource, Draft draft) {
        super(null, controller, resource, false, false);
        this.draft = draft;
        this.client = ManagementClients.dryRun(controller.getClient());
    }

    Draft draft() {
        return draft;
    }

    @Override
    public KubernetesClient getClient() {
        return client;
    }

    /** They would write with the controller's own client. */
    @Override
    public ResourceOperations<P> resourceOperations() {
        throw new UnsupportedOperationException("A draft writes no status");
    }
}
