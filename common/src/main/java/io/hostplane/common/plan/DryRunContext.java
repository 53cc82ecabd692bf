package io.hostplane.common.plan;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.common.client.ManagementClients;
import io.hostplane.common.sdk.DetachedContext;
import io.javaoperatorsdk.operator.processing.Controller;

/** The context that a {@link Planner} is given. */
public final class DryRunContext<P extends HasMetadata> extends DetachedContext<P> {
    private final Draft draft;

    public DryRunContext(Controller<P> controller, P resource, Draft draft) {
        super(controller, resource, ManagementClients.dryRun(controller.getClient()));
        this.draft = draft;
    }

    Draft draft() {
        return draft;
    }
}
