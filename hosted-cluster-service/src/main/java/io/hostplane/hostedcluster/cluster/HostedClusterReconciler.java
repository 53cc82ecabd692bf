package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.RequestServing;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Pause;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Finalizers;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.client.UnreadableResources;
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
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.infrastructure.ClusterInfrastructure;
import io.hostplane.hostedcluster.cluster.oidc.OidcPublisher;
import io.hostplane.hostedcluster.cluster.release.UpgradeRules;
import io.hostplane.hostedcluster.cluster.status.ClusterReport;
import io.hostplane.hostedcluster.cluster.status.DeletionReport;
import io.hostplane.hostedcluster.cluster.status.ProtectedDeletion;
import io.hostplane.hostedcluster.cluster.status.RepeatedAnnotations;
import io.hostplane.hostedcluster.cluster.status.UnknownAnnotations;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.Owners;
import io.hostplane.hostedcluster.fleet.RequestServingProperties;
import io.hostplane.hostedcluster.hypershift.takeover.HyperShiftOperator;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Starts a pass or a teardown, and reports on it. It is the first of the service's controllers to start. */
@Component
@Sharded
@Order(0)
@ControllerConfiguration(
        name = Fleet.CLUSTERS,
        finalizerName = Metadata.CLUSTER_FINALIZER,
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = SpecOrAnnotations.class))
final class HostedClusterReconciler
        implements Reconciler<HostedCluster>, Cleaner<HostedCluster>, Planner<HostedCluster> {
    /** For what no watch of ours reports, such as the removal of somebody else's namespace. */
    private static final Duration RECHECK = Duration.ofSeconds(10);

    private static final Duration WHILE_DELETING = Duration.ofSeconds(2);

    /** For the cache to show a change that brings no pass by itself. */
    private static final Duration SOON = Duration.ofMillis(200);

    private final StatusWriter statusWriter;
    private final ApiDiscovery discovery;
    private final Flavours flavours;
    private final ClusterValidator validator;
    private final ClusterInfrastructure infrastructure;
    private final OidcPublisher oidc;
    private final Fleet fleet;
    private final List<ClusterAddOn> addOns;
    private final boolean schedulerRuns;
    private final Clock clock;

    /** As of the controller's start, so that they agree with its event sources. */
    private volatile boolean routesServed;

    private volatile boolean poolsServed;

    HostedClusterReconciler(
            StatusWriter statusWriter,
            ApiDiscovery discovery,
            Flavours flavours,
            ClusterValidator validator,
            ClusterInfrastructure infrastructure,
            OidcPublisher oidc,
            Fleet fleet,
            List<ClusterAddOn> addOns,
            RequestServingProperties requestServing,
            Clock clock) {
        this.fleet = fleet;
        this.addOns = addOns;
        this.schedulerRuns = requestServing.enabled();
        this.statusWriter = statusWriter;
        this.discovery = discovery;
        this.flavours = flavours;
        this.validator = validator;
        this.infrastructure = infrastructure;
        this.oidc = oidc;
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, HostedCluster>> prepareEventSources(EventSourceContext<HostedCluster> context) {
        routesServed = discovery.serves(Route.class);
        poolsServed = discovery.serves(NodePool.class);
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
                oidc.newEventSource(),
                fleet.clusters().lend(context),
                new Wakeups<>()));
        addOns.forEach(addOn -> sources.addAll(addOn.eventSources(context)));
        if (poolsServed) {
            sources.add(nodePools(context));
        }
        sources.addAll(flavours.forClusters(flavour -> flavour.eventSources(context, routesServed)));
        return sources;
    }

    @Override
    public UpdateControl<HostedCluster> reconcile(HostedCluster cluster, Context<HostedCluster> context) {
        UpdateControl<HostedCluster> control = UpdateControl.noUpdate();
        if (!HandOver.isOurs(context)) {
            return control;
        }
        return pass(context, ClusterReport::verdicts)
                .map(control::rescheduleAfter)
                .orElse(control);
    }

    @Override
    public DeleteControl cleanup(HostedCluster cluster, Context<HostedCluster> context) {
        if (!HandOver.isOurs(context)) {
            return DeleteControl.noFinalizerRemoval();
        }
        Applier applier = new Applier(context);
        Optional<HostedControlPlane> controlPlane = new ControlPlaneNamespace(cluster, applier).ownControlPlane();
        GuestCleanup guestCleanup = new GuestCleanup(context.getClient(), cluster, controlPlane, clock.instant());
        LastBackup lastBackup = new LastBackup(cluster, controlPlane);
        if (Metadata.isProtected(cluster)) {
            lastBackup.callOff(context.getClient());
            guestCleanup.callOff();
            DeleteControl control = DeleteControl.noFinalizerRemoval();
            // Protection that comes too late stops the teardown, and does not undo it.
            if (new ControlPlaneNamespace(cluster, applier)
                    .ownControlPlane()
                    .filter(it -> !it.isMarkedForDeletion())
                    .isPresent()) {
                Namespace own = context.getClient()
                        .namespaces()
                        .withName(cluster.getMetadata().getNamespace())
                        .require();
                return pass(context, new ProtectedDeletion(cluster, own.isMarkedForDeletion())::verdicts)
                        .map(control::rescheduleAfter)
                        .orElse(control);
            }
            statusWriter.write(
                    context,
                    List.of(ProtectedDeletion.tooLate()),
                    conditions -> ClusterReport.keeping(cluster, conditions));
            return control;
        }
        if (lastBackup.settle(context.getClient())) {
            return DeleteControl.noFinalizerRemoval().rescheduleAfter(SOON);
        }
        Problems problems = new Problems();
        if (lastBackup.lacksControlPlane() && problems.run(() -> UnreadableResources.requireReadable(cluster))) {
            problems.run(newPass(context, problems, clock.instant())::run);
        }
        Optional<List<HasMetadata>> awaited = problems.attempt(() -> {
            lastBackup.await(context.getClient(), clock.instant());
            guestCleanup.await();
            return new Teardown(context, applier, infrastructure, flavours, oidc, poolsServed).step();
        });
        if (awaited.filter(List::isEmpty).isPresent()) {
            if (!schedulerRuns && cluster.hasFinalizer(RequestServing.FINALIZER)) {
                // Nothing else would remove it. That change brings the next pass.
                Finalizers.keep(context.getClient(), cluster, RequestServing.FINALIZER, false);
                return DeleteControl.noFinalizerRemoval().rescheduleAfter(SOON);
            }
            return DeleteControl.defaultDelete();
        }
        statusWriter.write(
                context,
                DeletionReport.verdicts(awaited.orElse(List.of()), guestCleanup.verdict(), problems),
                conditions -> ClusterReport.keeping(cluster, conditions));
        problems.throwIfUnexpected();
        return DeleteControl.noFinalizerRemoval().rescheduleAfter(WHILE_DELETING);
    }

    @Override
    public void plan(Context<HostedCluster> context, Draft draft) {
        HostedCluster cluster = context.getPrimaryResource();
        Problems problems = new Problems();
        if (newPass(context, problems, clock.instant()).run().isEmpty()) {
            draft.pending();
        }
        draft.report(cluster, problems.all());
        UnknownAnnotations.of(cluster).map(Problem::message).ifPresent(draft::note);
        if (Pause.of(cluster.getSpec().pausedUntil()).holdsAt(clock.instant())) {
            draft.note("Nothing else is changed while spec.pausedUntil holds.");
        }
    }

    private ClusterReconciliation newPass(Context<HostedCluster> context, Problems problems, Instant now) {
        return new ClusterReconciliation(
                context,
                new ClusterReconciliation.Collaborators(
                        flavours, validator, infrastructure, oidc, addOns, routesServed, poolsServed),
                problems,
                now);
    }

    /** Returns when the next is due, unless only an event need bring one. */
    private Optional<Duration> pass(
            Context<HostedCluster> context, Function<ClusterReport, List<Verdict>> conditionsOf) {
        HostedCluster cluster = context.getPrimaryResource();
        if (HyperShiftOperator.FIELDS.bequeathStatus(
                context.getClient(),
                cluster,
                context.getControllerConfiguration().fieldManager())) {
            return Optional.of(SOON);
        }
        Problems problems = new Problems();
        Instant now = clock.instant();
        if (!problems.run(() -> UnreadableResources.requireReadable(cluster))) {
            Problem problem = problems.combined().orElseThrow();
            List<Verdict> verdicts = Stream.of(
                            ConditionTypes.AVAILABLE,
                            ConditionTypes.VALID_CONFIGURATION,
                            ConditionTypes.RECONCILIATION_SUCCEEDED)
                    .map(type -> Verdict.bad(type, false, problem))
                    .toList();
            statusWriter.write(context, verdicts, conditions -> ClusterReport.keeping(cluster, conditions));
            return Optional.empty();
        }
        newPass(context, problems, now).run().ifPresent(report -> {
            statusWriter.write(context, conditionsOf.apply(report), report::status);
            report.controlPlane()
                    .ifPresent(controlPlane -> RepeatedAnnotations.keep(context.getClient(), cluster, controlPlane));
        });
        problems.throwIfUnexpected();
        Optional<Duration> restOfPause = Pause.of(cluster.getSpec().pausedUntil())
                .end()
                .filter(now::isBefore)
                .map(end -> Duration.between(now, end));
        return Stream.concat(restOfPause.stream(), problems.isEmpty() ? Stream.empty() : Stream.of(RECHECK))
                .min(Comparator.naturalOrder());
    }

    private static EventSource<?, HostedCluster> nodePools(EventSourceContext<HostedCluster> context) {
        return new InformerEventSource<>(
                InformerEventSourceConfiguration.from(NodePool.class, HostedCluster.class)
                        .withSecondaryToPrimaryMapper(Owners::ofPool)
                        // Nodes that have caught up let a refused upgrade begin.
                        .withOnUpdateFilter((after, before) -> new SpecOrAnnotations().accept(after, before)
                                || !UpgradeRules.ofNodes(after).equals(UpgradeRules.ofNodes(before)))
                        .build(),
                context);
    }
}
