package io.hostplane.hostedcluster.nodepool;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.shard.HandOver;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.clusterapi.ClusterApiProperties;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.flavour.PoolFlavour;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.Owners;
import io.hostplane.hostedcluster.hypershift.takeover.HyperShiftOperator;
import io.hostplane.hostedcluster.nodepool.machine.MachineReport;
import io.hostplane.hostedcluster.nodepool.machine.PoolMachines;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Starts a pass or a teardown, and reports on it. */
@Component
@Sharded
@OptionalApi
@ControllerConfiguration(
        name = Fleet.POOLS,
        finalizerName = Metadata.CLUSTER_FINALIZER,
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = SpecOrAnnotations.class))
final class NodePoolReconciler implements Reconciler<NodePool>, Cleaner<NodePool>, Planner<NodePool> {
    /** For what no watch of ours reports. */
    private static final Duration RECHECK = Duration.ofSeconds(10);

    /** For the cache to show a change that brings no pass by itself. */
    private static final Duration SOON = Duration.ofMillis(200);

    private static final int NAMED = 5;

    private final StatusWriter statusWriter;
    private final ApiDiscovery discovery;
    private final Flavours flavours;
    private final TenantProperties tenants;

    private final ClusterApiProperties clusterApiProperties;
    private final Fleet fleet;
    private final Clock clock;

    /** As of the controller's start, so that they agree with its event sources. */
    private volatile Set<Class<? extends ExternalResource>> served = Set.of();

    private volatile ClusterApi clusterApi = ClusterApi.UNKNOWN;

    NodePoolReconciler(
            StatusWriter statusWriter,
            ApiDiscovery discovery,
            Flavours flavours,
            TenantProperties tenants,
            ClusterApiProperties clusterApiProperties,
            Fleet fleet,
            Clock clock) {
        this.fleet = fleet;
        this.clusterApiProperties = clusterApiProperties;
        this.statusWriter = statusWriter;
        this.discovery = discovery;
        this.flavours = flavours;
        this.tenants = tenants;

        this.clock = clock;
    }

    @Override
    public List<EventSource<?, NodePool>> prepareEventSources(EventSourceContext<NodePool> context) {
        clusterApi = ClusterApi.discover(discovery, clusterApiProperties);
        CapiVersion version = clusterApi.version();
        served = Stream.of(version.poolKinds(), flavours.forPools(PoolFlavour::cachedKinds))
                .flatMap(List::stream)
                .filter(discovery::serves)
                .collect(toSet());
        List<Class<? extends HasMetadata>> kinds = new ArrayList<>(List.of(Secret.class, ConfigMap.class));
        kinds.addAll(served);
        List<EventSource<?, NodePool>> sources = new ArrayList<>(List.of(
                new OwnedObjects<>(context, kinds).succeeding(HyperShiftOperator.FIELDS),
                new ReferencedObjects<>(context, HostedCluster.class),
                new ReferencedObjects<>(context, HostedControlPlane.class),
                new ReferencedObjects<>(context, Secret.class),
                new ReferencedObjects<>(context, ConfigMap.class),
                fleet.pools().lend(context),
                new Wakeups<>()));
        if (served.containsAll(version.poolKinds()) && discovery.serves(version.machine())) {
            sources.addAll(PoolMachines.eventSources(context, version));
        }
        sources.addAll(flavours.forPools(flavour -> flavour.eventSources(context)));
        return sources;
    }

    @Override
    public UpdateControl<NodePool> reconcile(NodePool pool, Context<NodePool> context) {
        UpdateControl<NodePool> control = UpdateControl.noUpdate();
        if (!isOurs(context)) {
            return control;
        }
        if (HyperShiftOperator.FIELDS.bequeathStatus(
                context.getClient(), pool, context.getControllerConfiguration().fieldManager())) {
            return control.rescheduleAfter(SOON);
        }
        Instant now = clock.instant();
        Problems problems = new Problems();
        NodePoolReconciliation pass = new NodePoolReconciliation(
                context,
                new NodePoolReconciliation.Collaborators(flavours, tenants, clusterApi, served),
                problems,
                now);
        try {
            pass.run().ifPresent(report -> report(context, report));
        } catch (Problem problem) {
            reportNotReady(context, problem);
        }
        problems.throwIfUnexpected();
        return Stream.concat(
                        pass.next().map(time -> Duration.between(now, time)).stream(),
                        problems.isEmpty() ? Stream.empty() : Stream.of(RECHECK))
                .min(Comparator.naturalOrder())
                .map(control::rescheduleAfter)
                .orElse(control);
    }

    @Override
    public DeleteControl cleanup(NodePool pool, Context<NodePool> context) {
        if (!isOurs(context)) {
            return DeleteControl.noFinalizerRemoval();
        }
        List<HasMetadata> awaited;
        try {
            awaited = new PoolTeardown(context, clusterApi.version(), served, clock.instant()).step();
        } catch (Problem problem) {
            reportNotReady(context, problem);
            return DeleteControl.noFinalizerRemoval().rescheduleAfter(RECHECK);
        }
        if (awaited.isEmpty()) {
            return DeleteControl.defaultDelete();
        }
        reportNotReady(
                context,
                new Problem(
                        Reasons.DELETING,
                        "Waiting for %d objects to go, such as %s."
                                .formatted(
                                        awaited.size(),
                                        awaited.stream()
                                                .limit(NAMED)
                                                .map(Metadata::describe)
                                                .collect(joining(", ")))));
        return DeleteControl.noFinalizerRemoval().rescheduleAfter(RECHECK);
    }

    @Override
    public void plan(Context<NodePool> context, Draft draft) {
        NodePool pool = context.getPrimaryResource();
        Problems problems = new Problems();
        problems.run(() -> new NodePoolReconciliation(
                        context,
                        new NodePoolReconciliation.Collaborators(flavours, tenants, clusterApi, served),
                        problems,
                        clock.instant())
                .run()
                .ifPresentOrElse(report -> new MachineForecast(report, draft).add(), draft::pending));
        draft.report(pool, problems.all());
    }

    /** A pool goes with its cluster. */
    private static boolean isOurs(Context<NodePool> context) {
        return HandOver.isOurs(
                context,
                () -> Owners.ofPool(context.getPrimaryResource()).stream()
                        .findFirst()
                        .flatMap(cluster -> ReferencedObjects.find(context, HostedCluster.class, "shard", cluster)));
    }

    private void report(Context<NodePool> context, PoolReport report) {
        fleet.wantedMachines()
                .note(context.getPrimaryResource(), report.machines().flatMap(MachineReport::wanted));
        statusWriter.write(context, report.verdicts(), report::status);
        Map<String, String> marks = report.rollout().marks();
        if (!marks.isEmpty()) {
            MergePatch.send(
                    context.getClient(),
                    context.getPrimaryResource(),
                    Map.of("metadata", Map.of("annotations", marks)));
        }
    }

    /** The other conditions are dropped, since no pass stands behind them. */
    private void reportNotReady(Context<NodePool> context, Problem problem) {
        statusWriter.write(
                context,
                List.of(Findings.failed(PoolConditions.READY, problem)),
                conditions -> PoolReport.keeping(context.getPrimaryResource(), conditions));
    }
}
