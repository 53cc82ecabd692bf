package io.hostplane.hostedcluster.addon.scheduling.serving;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hostplane.api.scheduling.ClusterSizingConfiguration;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.hostplane.hostedcluster.addon.scheduling.sizing.Sizes;
import io.hostplane.hostedcluster.addon.scheduling.sizing.SizingProperties;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.RequestServingProperties;
import io.hostplane.hostedcluster.fleet.SharedCache;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Assigns request-serving nodes to clusters. One reconciliation covers the whole fleet, so no two compete for a pair. */
@Component
@ConditionalOnBooleanProperty(name = "hostplane.request-serving.enabled", matchIfMissing = true)
@ControllerConfiguration(name = "request-serving")
final class SchedulerReconciler extends SingletonReconciler {
    private final Fleet fleet;
    private final ApiDiscovery discovery;
    private final RequestServingProperties properties;
    private final boolean sizing;

    SchedulerReconciler(
            ServiceEvents events,
            Clock clock,
            Fleet fleet,
            ApiDiscovery discovery,
            RequestServingProperties properties,
            SizingProperties sizing) {
        super(events, clock);
        this.fleet = fleet;
        this.discovery = discovery;
        this.properties = properties;
        this.sizing = sizing.enabled();
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        List<EventSource<?, Namespace>> sources = new ArrayList<>(List.of(
                ServingNode.eventSource(context),
                Claim.eventSource(context),
                new OwnedObjects<>(context, List.of(Deployment.class)),
                fleet.clusters().changes().asEventSource(context, SchedulerReconciler::concernsNodes)));
        if (sizing && discovery.serves(ClusterSizingConfiguration.class)) {
            sources.add(Sizes.eventSource(context));
        }
        return sources;
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        // With sizing and the Machine API, MachineSetReconciler removes a node by scaling its MachineSet down.
        boolean deletesNodes = !(sizing && discovery.serves(MachineApi.MachineSet.class));
        return fleet.clusters()
                .all()
                .flatMap(clusters -> reconciliation
                        .problems()
                        .attempt(() -> new SchedulerReconciliation(reconciliation, clusters, sizing)))
                .map(scheduler -> scheduler.steps(properties.placeholderImage(), deletesNodes))
                .orElse(List.of());
    }

    private static boolean concernsNodes(SharedCache.Change<HostedCluster> change) {
        return change.after().isEmpty()
                || (change.isBeyondStatus() && change.sides().anyMatch(SchedulerReconciliation::isConcerned));
    }
}
