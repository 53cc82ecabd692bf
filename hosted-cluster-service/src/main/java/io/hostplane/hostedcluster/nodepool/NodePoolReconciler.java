package io.hostplane.hostedcluster.nodepool;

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
import io.hostplane.common.plan.Planner;
import io.hostplane.common.reconcile.FinalizingReconciler;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.shard.Sharded;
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
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The NodePool controller. Its steps are in {@link NodePoolReconciliation} and {@link PoolTeardown}. */
@Component
@Sharded
@OptionalApi
@ControllerConfiguration(
        name = Fleet.POOLS,
        finalizerName = Metadata.CLUSTER_FINALIZER,
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = SpecOrAnnotations.class))
final class NodePoolReconciler extends FinalizingReconciler<NodePool> implements Planner<NodePool> {
    /** The time for the cache to show a write that triggers no reconciliation by itself. */
    private static final Duration SOON = Duration.ofMillis(200);

    private final StatusWriter statusWriter;
    private final ApiDiscovery discovery;
    private final Flavours flavours;
    private final TenantProperties tenants;

    private final ClusterApiProperties clusterApiProperties;
    private final Fleet fleet;

    /** The served kinds are fixed when the controller starts, so that they match its event sources. */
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
        super(clock);
        this.fleet = fleet;
        this.clusterApiProperties = clusterApiProperties;
        this.statusWriter = statusWriter;
        this.discovery = discovery;
        this.flavours = flavours;
        this.tenants = tenants;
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
    protected List<Step> steps(Reconciliation<NodePool> reconciliation) {
        if (!reconciliation.isDryRun()
                && HyperShiftOperator.FIELDS.bequeathStatus(
                        reconciliation.client(),
                        reconciliation.resource(),
                        reconciliation.context().getControllerConfiguration().fieldManager())) {
            reconciliation.requeueAfter(SOON);
            return List.of();
        }
        return new NodePoolReconciliation(reconciliation, flavours, tenants, clusterApi, served)
                .steps(report -> writeStatus(reconciliation, report));
    }

    @Override
    protected List<Step> cleanupSteps(Reconciliation<NodePool> reconciliation) {
        return List.of(
                Step.of(
                        "delete the pool's objects",
                        () -> new PoolTeardown(reconciliation, clusterApi.version(), served).delete()),
                Step.removeFinalizer(),
                Step.status(() -> writeNotReady(reconciliation)));
    }

    /** A pool is in the shard of its cluster. */
    @Override
    protected Optional<HostedCluster> shardedBy(Context<NodePool> context) {
        return Owners.ofPool(context.getPrimaryResource()).stream()
                .findFirst()
                .flatMap(cluster -> ReferencedObjects.find(context, HostedCluster.class, "shard", cluster));
    }

    /** A pool that only lacks its cluster or its control plane needs no recheck, because both are watched. */
    @Override
    protected Optional<Duration> recheckAfter(Reconciliation<NodePool> reconciliation) {
        boolean awaitsEvent = reconciliation.result() instanceof StepResult.Failed
                && reconciliation.problems().all().size() == 1
                && !reconciliation.resource().isMarkedForDeletion();
        return awaitsEvent ? Optional.empty() : super.recheckAfter(reconciliation);
    }

    private void writeStatus(Reconciliation<NodePool> reconciliation, @Nullable PoolReport report) {
        if (report == null) {
            writeNotReady(reconciliation);
            return;
        }
        NodePool pool = reconciliation.resource();
        fleet.wantedMachines().note(pool, report.machines().flatMap(MachineReport::wanted));
        statusWriter.write(reconciliation.context(), report.verdicts(), report::status);
        Map<String, String> annotations = report.rollout().annotations();
        if (!annotations.isEmpty()) {
            MergePatch.send(reconciliation.client(), pool, Map.of("metadata", Map.of("annotations", annotations)));
        }
    }

    /** Drops the other conditions, since nothing has checked them. An unexpected failure is retried, and leaves the status alone. */
    private void writeNotReady(Reconciliation<NodePool> reconciliation) {
        if (reconciliation.result() instanceof StepResult.Failed failed
                && !failed.problem().reason().equals(Reasons.RECONCILIATION_ERROR)) {
            statusWriter.write(
                    reconciliation.context(),
                    List.of(ConditionChecks.failed(PoolConditions.READY, failed.problem())),
                    conditions -> PoolReport.withConditions(reconciliation.resource(), conditions));
        }
    }
}
