package io.hostplane.guestconfig.reconciler;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Shards;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepReconciler;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.remote.Json;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.guestconfig.GuestProperties;
import io.hostplane.guestconfig.cleanup.Cleanup;
import io.hostplane.guestconfig.node.Membership;
import io.hostplane.guestconfig.plan.ControlPlaneInformers;
import io.hostplane.guestconfig.plan.GuestFlavour;
import io.hostplane.guestconfig.remote.GuestConnections;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.processing.event.rate.RateLimited;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.filter.OnUpdateFilter;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Decides whether a guest is configured, cleaned up or left alone, and reports on it. */
@Component
@Sharded
@ControllerConfiguration(
        name = Shards.GUEST_CONTROLLER,
        generationAwareEventProcessing = false,
        triggerReconcilerOnAllEvents = true,
        informer = @Informer(onUpdateFilter = GuestReconciler.RelevantChange.class),
        // No watch reports that a guest has begun to serve a new kind, so every guest is also reconciled periodically.
        maxReconciliationInterval =
                @MaxReconciliationInterval(
                        interval = GuestReconciler.MAX_INTERVAL_MINUTES,
                        timeUnit = TimeUnit.MINUTES))
// The rate limit keeps one busy guest from occupying the workers.
@RateLimited(maxReconciliations = 8, within = 1)
final class GuestReconciler extends StepReconciler<HostedControlPlane> implements Planner<HostedControlPlane> {
    static final int MAX_INTERVAL_MINUTES = 10;
    private final Map<Flavour, GuestFlavour> flavours;
    private final Cleanup cleanup;
    private final StatusWriter statusWriter;
    private final ApiDiscovery discovery;
    private final Supplier<GuestConnections> connections;
    private final Duration resyncInterval;

    GuestReconciler(
            List<GuestFlavour> flavours,
            Cleanup cleanup,
            StatusWriter statusWriter,
            ApiDiscovery discovery,
            GuestProperties properties,
            ServiceIdentity identity,
            Leadership leadership,
            Clock clock) {
        super(clock);
        this.flavours = flavours.stream().collect(toMap(GuestFlavour::flavour, it -> it));
        this.cleanup = cleanup;
        this.statusWriter = statusWriter;
        this.discovery = discovery;
        this.connections = () -> new GuestConnections(properties, identity, leadership);
        this.resyncInterval = properties.resyncInterval();
    }

    @Override
    public List<EventSource<?, HostedControlPlane>> prepareEventSources(
            EventSourceContext<HostedControlPlane> context) {
        List<Class<? extends HasMetadata>> published =
                new ArrayList<>(List.of(ConfigMap.class, Secret.class, Service.class));
        List<EventSource<?, HostedControlPlane>> sources = new ArrayList<>(List.of(
                connections.get(),
                new Wakeups<>(),
                new ReferencedObjects<>(context, Secret.class),
                new ReferencedObjects<>(context, ConfigMap.class),
                new ReferencedObjects<>(context, Deployment.class)));
        sources.addAll(ControlPlaneInformers.eventSources(context));
        if (discovery.serves(Route.class)) {
            published.add(Route.class);
            sources.add(new ReferencedObjects<>(context, Route.class));
        }
        sources.add(new OwnedObjects<>(context, published));
        return sources;
    }

    @Override
    protected List<Step> steps(Reconciliation<HostedControlPlane> reconciliation) {
        GuestFlavour flavour = requireNonNull(
                flavours.get(Flavour.ofImage(reconciliation.resource().getSpec().releaseImage())));
        return new GuestReconciliation(reconciliation, flavour, cleanup, statusWriter, resyncInterval).steps();
    }

    /** A control plane without a spec has no guest, so its connection is closed. */
    @Override
    protected boolean manages(Context<HostedControlPlane> context) {
        boolean hasSpec = context.getPrimaryResource().getSpec() != null;
        if (!hasSpec && Draft.of(context).isEmpty()) {
            onDeleted(context);
        }
        return hasSpec;
    }

    @Override
    protected void onDeleted(Context<HostedControlPlane> context) {
        GuestConnections.of(context).release(context.getPrimaryResource());
    }

    /** Accepts every update except those to this service's own status fields, whose text a guest can change at will. */
    static final class RelevantChange implements OnUpdateFilter<HostedControlPlane> {
        @Override
        public boolean accept(HostedControlPlane after, HostedControlPlane before) {
            return new SpecOrAnnotations().accept(after, before)
                    || !othersStatus(after).equals(othersStatus(before));
        }

        private static JsonNode othersStatus(HostedControlPlane controlPlane) {
            ObjectNode status = (ObjectNode) Json.tree(controlPlane.status());
            status.remove(Membership.NODE_COUNT);
            status.withArray("/conditions")
                    .removeIf(condition -> List.of(
                                    ConditionTypes.GUEST_CONFIGURED, ConditionTypes.CLOUD_RESOURCES_DESTROYED)
                            .contains(condition.path("type").asText()));
            return status;
        }
    }
}
