package io.hostplane.hostedcluster.addon.scheduling.sizing;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.RequestServing;
import io.hostplane.api.scheduling.ClusterSizingConfiguration;
import io.hostplane.api.scheduling.SizeClass;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepReconciler;
import io.hostplane.common.sdk.PrimaryCache;
import io.hostplane.common.status.ConditionOwner;
import io.hostplane.hostedcluster.fleet.Owners;
import io.hostplane.hostedcluster.fleet.RequestServingProperties;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Records a cluster's size in its conditions, and then sets its size label and the annotations of that size. */
@Component
@ConditionalOnBooleanProperty("hostplane.sizing.enabled")
@OptionalApi(alsoNeeds = {ClusterSizingConfiguration.class, HostedControlPlane.class, NodePool.class})
@ControllerConfiguration(name = "cluster-sizing", generationAwareEventProcessing = false)
final class SizingReconciler extends StepReconciler<HostedCluster> {
    /** HyperShift's field manager, so that a cluster that is taken over keeps its conditions. */
    private static final ConditionOwner OWNER = new ConditionOwner(
            "hostedclustersizing", Set.of(Transition.COMPUTED, Transition.REQUIRED, Transition.PENDING));

    private final boolean schedulerRuns;
    private final TransitionSlots slots = new TransitionSlots();

    SizingReconciler(RequestServingProperties requestServing, Clock clock) {
        super(clock);
        this.schedulerRuns = requestServing.enabled();
    }

    @Override
    public List<EventSource<?, HostedCluster>> prepareEventSources(EventSourceContext<HostedCluster> context) {
        return List.of(
                Sizes.eventSource(context),
                new InformerEventSource<>(
                        InformerEventSourceConfiguration.from(NodePool.class, HostedCluster.class)
                                .withSecondaryToPrimaryMapper(Owners::ofPool)
                                .build(),
                        context),
                new InformerEventSource<>(
                        InformerEventSourceConfiguration.from(HostedControlPlane.class, HostedCluster.class)
                                .withSecondaryToPrimaryMapper(Owners::inControlPlane)
                                .withOnUpdateFilter((after, before) -> !Objects.equals(
                                        after.status().nodeCount(),
                                        before.status().nodeCount()))
                                .build(),
                        context));
    }

    @Override
    protected List<Step> steps(Reconciliation<HostedCluster> reconciliation) {
        HostedCluster cluster = reconciliation.resource();
        Sizes sizes = Sizes.inForce(reconciliation.context()).orElse(null);
        if (sizes == null || cluster.getSpec() == null || cluster.isMarkedForDeletion()) {
            return List.of();
        }
        reconciliation.obeyPause(cluster.getSpec().pausedUntil());
        return List.of(Step.run("size the cluster", () -> size(reconciliation, sizes)));
    }

    private void size(Reconciliation<HostedCluster> reconciliation, Sizes sizes) {
        Context<HostedCluster> context = reconciliation.context();
        HostedCluster cluster = reconciliation.resource();
        KubernetesClient client = reconciliation.client();
        Instant now = reconciliation.now();
        Transition transition = Transition.of(
                cluster,
                sizes,
                NodeCount.of(
                        cluster,
                        context.getSecondaryResources(HostedControlPlane.class),
                        context.getSecondaryResources(NodePool.class)),
                now,
                () -> slots.take(cluster, context.getPrimaryCache().list(), sizes, now));
        Consumer<HostedCluster> remember = written -> PrimaryCache.update(context, written);

        OWNER.write(client, cluster, cluster.status().conditions(), transition.conditions())
                .ifPresent(remember);
        Optional<ObjectNode> changes = sizes.named(transition.size()).flatMap(size -> effects(cluster, size));
        if (!Metadata.label(cluster, Sizes.LABEL).equals(Optional.of(transition.size()))) {
            changes = changes.or(() -> Optional.of(JsonNodeFactory.instance.objectNode()));
            changes.get().withObject("/metadata/labels").put(Sizes.LABEL, transition.size());
        }
        changes.map(patch -> MergePatch.send(client, cluster, patch)).ifPresent(remember);
        transition.next().ifPresent(reconciliation::requeueAt);
    }

    /** A cluster with dedicated nodes gets these annotations from the scheduler, once it has nodes of the new size. */
    private Optional<ObjectNode> effects(HostedCluster cluster, SizeClass size) {
        return RequestServing.isAskedBy(cluster) && schedulerRuns
                ? Optional.empty()
                : ManagedAnnotations.changes(cluster, SizeEffects.of(size));
    }
}
