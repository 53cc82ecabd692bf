package io.hostplane.controlplane.hardening;

import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.operation.OperationProperties;
import io.hostplane.controlplane.operation.handler.OperationsReport;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.GuestMonitor;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.pki.Pki;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** The reconciler's entry point for the admin kubeconfig and the other {@link Safeguards}. */
@org.springframework.stereotype.Component
public final class Hardening {
    private final OperationProperties properties;
    private final Pki pki;
    private final Leadership leadership;
    private final Clock clock;

    Hardening(OperationProperties properties, Pki pki, Leadership leadership, Clock clock) {
        this.properties = properties;
        this.pki = pki;
        this.leadership = leadership;
        this.clock = clock;
    }

    /** Return this from {@code prepareEventSources}. */
    public EventSource<?, HostedControlPlane> newEventSource(EventSourceContext<HostedControlPlane> context) {
        return new HardeningQueueSource(context, properties.hardeningConcurrency(), clock);
    }

    /** Runs {@link AdminKubeconfig#ensure}, which needs no rollout. */
    public List<ComponentStatus> ensureAdmin(
            Context<HostedControlPlane> context, Applier applier, List<ComponentStatus> components) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        IssuedLeaves leaves =
                new IssuedLeaves(applier, pki, controlPlane.getMetadata().getNamespace());
        return new SafeguardStore(applier, controlPlane)
                .stored()
                .map(safeguards -> new AdminKubeconfig(controlPlane, leaves, GuestMonitor.of(context), leadership)
                        .ensure(safeguards, components))
                .orElse(components);
    }

    /** Call this after the operations have advanced. */
    public HardeningReport advance(
            Context<HostedControlPlane> context,
            Applier applier,
            Optional<RolledOut> rolledOut,
            List<ComponentStatus> components,
            OperationsReport operations) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        SafeguardStore store = new SafeguardStore(applier, controlPlane);
        if (rolledOut.isEmpty()) {
            HardeningQueueSource.of(context).stopWaiting(ResourceID.fromResource(controlPlane));
            return HardeningReport.asLastReported(
                    controlPlane, new Problems().attempt(store::stored).flatMap(stored -> stored));
        }
        return new HardeningReconciliation(context, store, rolledOut.get(), clock.instant())
                .run(
                        components.stream().allMatch(ComponentStatus::settled),
                        operations.underWay().isEmpty() && operations.stopped().isEmpty());
    }
}
