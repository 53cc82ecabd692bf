package io.hostplane.controlplane.runtime;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;

/** A way to run control planes. */
public interface ControlPlaneRuntime {
    /** The kinds of object that it applies or reads, besides Secrets and ConfigMaps. */
    List<Class<? extends HasMetadata>> kinds();

    /** The further events that trigger a reconciliation in this runtime. */
    default List<EventSource<?, HostedControlPlane>> eventSources(EventSourceContext<HostedControlPlane> context) {
        return List.of();
    }

    /** Creates the monitor. It is called whenever the controller starts. */
    GuestMonitor monitor(EventSourceContext<HostedControlPlane> context);

    /** The deployer for the control plane that is being reconciled. Asking for it writes nothing. */
    ControlPlaneDeployer deployer(Context<HostedControlPlane> context, Applier applier);
}
