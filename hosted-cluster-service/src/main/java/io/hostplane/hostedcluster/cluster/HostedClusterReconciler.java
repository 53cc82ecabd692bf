package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.reconcile.FinalizingReconciler;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.infrastructure.ClusterInfrastructure;
import io.hostplane.hostedcluster.cluster.release.UpgradeRules;
import io.hostplane.hostedcluster.cluster.status.ClusterReport;
import io.hostplane.hostedcluster.cluster.status.ProtectedDeletion;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.Owners;
import io.hostplane.hostedcluster.hypershift.takeover.HyperShiftOperator;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * The controller of HostedClusters. {@link ClusterReconciliation} lists its steps, and {@link Teardown} those of a deletion. It is the
 * first of the service's controllers to start.
 */
@Component
@Sharded
@Order(0)
@ControllerConfiguration(
        name = Fleet.CLUSTERS,
        finalizerName = Metadata.CLUSTER_FINALIZER,
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = SpecOrAnnotations.class))
final class HostedClusterReconciler extends FinalizingReconciler<HostedCluster> implements Planner<HostedCluster> {
    private final ClusterServices services;
    private final ApiDiscovery discovery;
    private final Fleet fleet;

    /** It is read when the controller starts, so that it agrees with the event sources. */
    private volatile ServedApis served = new ServedApis(false, false);

    /** Which of the optional APIs the management cluster serves. */
    record ServedApis(boolean routes, boolean nodePools) {}

    HostedClusterReconciler(ClusterServices services, ApiDiscovery discovery, Fleet fleet, Clock clock) {
        super(clock);
        this.services = services;
        this.discovery = discovery;
        this.fleet = fleet;
    }

    @Override
    protected List<Step> steps(Reconciliation<HostedCluster> reconciliation) {
        return steps(reconciliation, ClusterReport::verdicts);
    }

    @Override
    protected List<Step> cleanupSteps(Reconciliation<HostedCluster> reconciliation) {
        HostedCluster cluster = reconciliation.resource();
        Teardown teardown = new Teardown(reconciliation, services, served);
        if (!Metadata.isProtected(cluster)) {
            return teardown.steps();
        }
        teardown.callOff();
        if (!teardown.hasControlPlane()) {
            // Protection that comes too late stops the teardown, and does not undo it.
            return List.of(Step.status(
                    () -> services.writeConditions(reconciliation.context(), List.of(ProtectedDeletion.tooLate()))));
        }
        Namespace own = reconciliation
                .client()
                .namespaces()
                .withName(cluster.getMetadata().getNamespace())
                .require();
        return steps(reconciliation, new ProtectedDeletion(cluster, own.isMarkedForDeletion())::verdicts);
    }

    /** Only an edit can mend an unreadable spec, and an edit is an event. */
    @Override
    protected Optional<Duration> recheckAfter(Reconciliation<HostedCluster> reconciliation) {
        return reconciliation.resource().getSpec() == null ? Optional.empty() : super.recheckAfter(reconciliation);
    }

    @Override
    public List<EventSource<?, HostedCluster>> prepareEventSources(EventSourceContext<HostedCluster> context) {
        served = new ServedApis(discovery.serves(Route.class), discovery.serves(NodePool.class));
        Flavours flavours = services.flavours();
        ClusterInfrastructure infrastructure = services.infrastructure();
        List<Class<? extends HasMetadata>> kinds =
                new ArrayList<>(List.of(Namespace.class, Secret.class, ConfigMap.class, HostedControlPlane.class));
        kinds.addAll(infrastructure.discoverKinds());
        flavours.forClusters(ClusterFlavour::cachedKinds).stream()
                .filter(infrastructure::isServed)
                .forEach(kinds::add);
        List<EventSource<?, HostedCluster>> sources = new ArrayList<>(List.of(
                new OwnedObjects<>(context, kinds, flavours.forClusters(ClusterFlavour::metadataOnlyKinds))
                        .succeeding(HyperShiftOperator.FIELDS),
                new ReferencedObjects<>(context, Secret.class),
                new ReferencedObjects<>(context, ConfigMap.class),
                services.oidc().newEventSource(),
                fleet.clusters().lend(context),
                new Wakeups<>()));
        services.addOns().forEach(addOn -> sources.addAll(addOn.eventSources(context)));
        if (served.nodePools()) {
            sources.add(nodePools(context));
        }
        sources.addAll(flavours.forClusters(flavour -> flavour.eventSources(context, served.routes())));
        return sources;
    }

    private List<Step> steps(
            Reconciliation<HostedCluster> reconciliation, Function<ClusterReport, List<Verdict>> conditionsOf) {
        HostedCluster cluster = reconciliation.resource();
        if (!reconciliation.isDryRun() && takeOverStatus(reconciliation.context())) {
            reconciliation.requeueAfter(ClusterServices.TIME_FOR_THE_CACHE);
            return List.of();
        }
        if (cluster.getSpec() == null) {
            return List.of(Step.requireReadable(cluster), Step.status(() -> reportUnreadable(reconciliation)));
        }
        return new ClusterReconciliation(reconciliation, services, served).steps(conditionsOf);
    }

    /** Returns whether HyperShift's operator still owned fields of the status, which are ours now. */
    private static boolean takeOverStatus(Context<HostedCluster> context) {
        return HyperShiftOperator.FIELDS.bequeathStatus(
                context.getClient(),
                context.getPrimaryResource(),
                context.getControllerConfiguration().fieldManager());
    }

    private void reportUnreadable(Reconciliation<HostedCluster> reconciliation) {
        Problem problem = reconciliation.problems().combined().orElseThrow();
        services.writeConditions(
                reconciliation.context(),
                Stream.of(
                                ConditionTypes.AVAILABLE,
                                ConditionTypes.VALID_CONFIGURATION,
                                ConditionTypes.RECONCILIATION_SUCCEEDED)
                        .map(type -> Verdict.bad(type, false, problem))
                        .toList());
    }

    private static EventSource<?, HostedCluster> nodePools(EventSourceContext<HostedCluster> context) {
        return new InformerEventSource<>(
                InformerEventSourceConfiguration.from(NodePool.class, HostedCluster.class)
                        .withSecondaryToPrimaryMapper(Owners::ofPool)
                        // A refused upgrade may begin once the pool's nodes have caught up.
                        .withOnUpdateFilter((after, before) -> new SpecOrAnnotations().accept(after, before)
                                || !UpgradeRules.ofNodes(after).equals(UpgradeRules.ofNodes(before)))
                        .build(),
                context);
    }
}
