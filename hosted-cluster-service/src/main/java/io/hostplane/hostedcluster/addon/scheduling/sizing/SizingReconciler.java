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
import io.hostplane.api.value.Pause;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.sdk.PrimaryCache;
import io.hostplane.common.status.ConditionOwner;
import io.hostplane.hostedcluster.fleet.Owners;
import io.hostplane.hostedcluster.fleet.RequestServingProperties;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Keeps a cluster's size in its conditions, and then its label and the size's effects. */
@Component
@ConditionalOnBooleanProperty("hostplane.sizing.enabled")
@OptionalApi(alsoNeeds = {ClusterSizingConfiguration.class, HostedControlPlane.class, NodePool.class})
@ControllerConfiguration(name = "cluster-sizing", generationAwareEventProcessing = false)
final class SizingReconciler implements Reconciler<HostedCluster> {
    /** HyperShift's field manager, so that a cluster that is taken over keeps its conditions. */
    private static final ConditionOwner OWNER = new ConditionOwner(
            "hostedclustersizing", Set.of(Transition.COMPUTED, Transition.REQUIRED, Transition.PENDING));

    private final boolean schedulerRuns;
    private final Clock clock;
    private final TransitionSlots turns = new TransitionSlots();

    SizingReconciler(RequestServingProperties requestServing, Clock clock) {
        this.schedulerRuns = requestServing.enabled();
        this.clock = clock;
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
    public UpdateControl<HostedCluster> reconcile(HostedCluster cluster, Context<HostedCluster> context) {
        UpdateControl<HostedCluster> control = UpdateControl.noUpdate();
        Optional<Sizes> sizes = Sizes.inForce(context);
        if (sizes.isEmpty() || cluster.getSpec() == null || cluster.isMarkedForDeletion()) {
            return control;
        }
        Instant now = clock.instant();
        Pause pause = Pause.of(cluster.getSpec().pausedUntil());
        return (pause.holdsAt(now) ? pause.end() : size(context, sizes.get(), now))
                .map(next -> control.rescheduleAfter(Duration.between(now, next)))
                .orElse(control);
    }

    private Optional<Instant> size(Context<HostedCluster> context, Sizes sizes, Instant now) {
        HostedCluster cluster = context.getPrimaryResource();
        KubernetesClient client = context.getClient();
        Transition transition = Transition.of(
                cluster,
                sizes,
                NodeCount.of(
                        cluster,
                        context.getSecondaryResources(HostedControlPlane.class),
                        context.getSecondaryResources(NodePool.class)),
                now,
                () -> turns.take(cluster, context.getPrimaryCache().list(), sizes, now));
        Consumer<HostedCluster> remember = written -> PrimaryCache.update(context, written);

        OWNER.write(client, cluster, cluster.status().conditions(), transition.conditions())
                .ifPresent(remember);
        Optional<ObjectNode> changes = sizes.named(transition.size()).flatMap(size -> effects(cluster, size));
        if (!Metadata.label(cluster, Sizes.LABEL).equals(Optional.of(transition.size()))) {
            changes = changes.or(() -> Optional.of(JsonNodeFactory.instance.objectNode()));
            changes.get().withObject("/metadata/labels").put(Sizes.LABEL, transition.size());
        }
        changes.map(patch -> MergePatch.send(client, cluster, patch)).ifPresent(remember);
        return transition.next();
    }

    /** A cluster with nodes of its own gets them from the scheduler, once it has nodes of that size. */
    private Optional<ObjectNode> effects(HostedCluster cluster, SizeClass size) {
        return RequestServing.isAskedBy(cluster) && schedulerRuns
                ? Optional.empty()
                : ManagedAnnotations.changes(cluster, SizeEffects.of(size));
    }
}
