package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.Metadata;
import io.hostplane.api.Names;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterStatus;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.KeyReference;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.client.UnreadableResources;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.StatusWriter;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Orders the requests of one pass. What they contain is decided by this package's pure functions. */
@Component
@ControllerConfiguration(
        name = "hosted-cluster",
        finalizerName = Metadata.CLUSTER_FINALIZER,
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = SpecOrAnnotations.class))
final class HostedClusterReconciler implements Reconciler<HostedCluster>, Cleaner<HostedCluster> {
    /** For what no watch of ours reports, such as the removal of somebody else's namespace. */
    private static final Duration RECHECK = Duration.ofSeconds(10);

    private final StatusWriter statusWriter;
    private final ApiDiscovery discovery;
    private final Clock clock;

    HostedClusterReconciler(StatusWriter statusWriter, ApiDiscovery discovery, Clock clock) {
        this.statusWriter = statusWriter;
        this.discovery = discovery;
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, HostedCluster>> prepareEventSources(EventSourceContext<HostedCluster> context) {
        return List.of(
                new OwnedObjects<>(context, List.of(Namespace.class, Secret.class, HostedControlPlane.class)),
                new ReferencedObjects<>(context, Secret.class));
    }

    @Override
    public UpdateControl<HostedCluster> reconcile(HostedCluster cluster, Context<HostedCluster> context) {
        Applier applier = new Applier(context);
        Problems problems = new Problems();
        if (problems.run(() -> UnreadableResources.requireReadable(cluster))) {
            Optional<String> identifiers = Identifiers.patchForMissing(cluster);
            if (identifiers.isEmpty()) {
                provision(cluster, context, applier, problems);
            } else if (problems.run(() -> context.getClient()
                    .resource(cluster)
                    .patch(PatchContext.of(PatchType.JSON_MERGE), identifiers.get()))) {
                // The changed spec brings the next pass.
                return UpdateControl.noUpdate();
            }
        }

        boolean published = published(cluster, applier).isPresent();
        ClusterReport report =
                new ClusterReport(cluster, controlPlane(cluster, applier), published, problems, clock.instant());
        statusWriter.write(context, report.verdicts(), report::status);
        problems.throwIfUnexpected();
        return problems.isEmpty()
                ? UpdateControl.noUpdate()
                : UpdateControl.<HostedCluster>noUpdate().rescheduleAfter(RECHECK);
    }

    private static void provision(
            HostedCluster cluster, Context<HostedCluster> context, Applier applier, Problems problems) {
        Optional<KeyReference> kubeconfig = controlPlane(cluster, applier)
                .map(controlPlane -> controlPlane.status().kubeConfig());
        Optional<ResourceID> kubeconfigSource =
                kubeconfig.map(reference -> new ResourceID(reference.name(), Names.controlPlaneNamespace(cluster)));
        List<SecretCopy> copies = SecretCopy.of(cluster);
        Set<ResourceID> names = Stream.concat(copies.stream().map(SecretCopy::source), kubeconfigSource.stream())
                .collect(Collectors.toSet());
        Map<ResourceID, Secret> sources = problems.attempt(() -> ReferencedObjects.read(context, Secret.class, names))
                .orElse(null);
        if (sources == null) {
            return;
        }

        ClusterChecks.run(cluster, problems);
        boolean validSpec = problems.isEmpty();
        List<Secret> secrets = copies.stream()
                .flatMap(copy -> problems.attempt(() -> copy.from(sources)).stream())
                .toList();
        // A wrong spec gets no namespace, but a cluster that has one is still looked after.
        ControlPlaneNamespace namespace = new ControlPlaneNamespace(cluster, applier);
        if ((problems.isEmpty() || namespace.wasClaimed()) && problems.run(namespace::claim)) {
            secrets.forEach(secret -> problems.run(() -> applier.createOrUpdate(secret)));
            // While a source is away or damaged, its last copy stands in.
            if (validSpec && copies.stream().allMatch(copy -> exists(copy, applier))) {
                problems.run(() ->
                        applier.createOrUpdate(ClusterObjects.controlPlane(cluster, controlPlane(cluster, applier))));
            }
        }

        // While its source is away, the published kubeconfig stays as it is.
        kubeconfigSource
                .map(sources::get)
                .flatMap(source -> ClusterObjects.publishedKubeconfig(
                        cluster, source, kubeconfig.orElseThrow().key()))
                .or(() -> published(cluster, applier)
                        .flatMap(last -> ClusterObjects.publishedKubeconfig(cluster, last, Names.KUBECONFIG_KEY)))
                .ifPresent(secret -> problems.run(() -> publish(secret, cluster, applier)));
        if (problems.isEmpty()) {
            problems.run(applier::prune);
        }
    }

    private static boolean exists(SecretCopy copy, Applier applier) {
        return applier.cached(
                        Secret.class,
                        copy.target().getNamespace().orElseThrow(),
                        copy.target().getName())
                .isPresent();
    }

    /** This Secret lies among the user's own, so one that merely has its name is not adopted. */
    private static void publish(Secret kubeconfig, HostedCluster cluster, Applier applier) {
        applier.find(Secret.class, cluster.getMetadata().getNamespace(), Names.publishedKubeconfig(cluster))
                .filter(existing -> !applier.owns(existing) && !ClusterObjects.refersTo(existing, cluster))
                .ifPresent(existing -> {
                    throw new Problem(
                            Reasons.OWNED_BY_ANOTHER,
                            "%s, where the cluster's kubeconfig belongs, already exists and is not this cluster's. Move it to another name."
                                    .formatted(Metadata.describe(existing)));
                });
        applier.createOrUpdate(kubeconfig);
    }

    @Override
    public DeleteControl cleanup(HostedCluster cluster, Context<HostedCluster> context) {
        Problems problems = new Problems();
        Teardown teardown =
                new Teardown(cluster, context.getClient(), new Applier(context), discovery.serves(NodePool.class));
        Optional<List<HasMetadata>> remaining = problems.attempt(teardown::step);
        if (remaining.filter(List::isEmpty).isPresent()) {
            return DeleteControl.defaultDelete();
        }
        HostedClusterStatus last = cluster.status();
        statusWriter.write(
                context,
                ClusterReport.whileDeleting(remaining.orElse(List.of()), problems),
                conditions -> new HostedClusterStatus(
                        conditions,
                        last.controlPlaneEndpoint(),
                        last.kubeconfig(),
                        last.version(),
                        last.controlPlaneVersion()));
        problems.throwIfUnexpected();
        return DeleteControl.noFinalizerRemoval().rescheduleAfter(Duration.ofSeconds(2));
    }

    private static Optional<HostedControlPlane> controlPlane(HostedCluster cluster, Applier applier) {
        return applier.cached(
                        HostedControlPlane.class,
                        Names.controlPlaneNamespace(cluster),
                        cluster.getMetadata().getName())
                .filter(applier::owns);
    }

    private static Optional<Secret> published(HostedCluster cluster, Applier applier) {
        return applier.cached(Secret.class, cluster.getMetadata().getNamespace(), Names.publishedKubeconfig(cluster))
                .filter(applier::owns);
    }
}
