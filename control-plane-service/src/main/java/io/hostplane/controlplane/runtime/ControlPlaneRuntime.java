package io.hostplane.controlplane.runtime;

import io.hostplane.api.v1beta1.HostedControlPlane;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;

/** A way to run control planes. */
public interface ControlPlaneRuntime {
    /** Reconciles a control plane when one of its components changes state. Called whenever the controller starts. */
    EventSource<?, HostedControlPlane> eventSource(EventSourceContext<HostedControlPlane> context);

    /** The place of the pass's control plane. Asking for it creates nothing. */
    Site site(Context<HostedControlPlane> context);
}
