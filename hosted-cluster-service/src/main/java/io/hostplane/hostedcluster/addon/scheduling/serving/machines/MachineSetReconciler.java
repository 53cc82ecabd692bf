package io.hostplane.hostedcluster.addon.scheduling.serving.machines;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.RequestServing;
import io.hostplane.api.scheduling.ClusterSizingConfiguration;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.cache.Watched;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.hostplane.hostedcluster.addon.scheduling.serving.Claim;
import io.hostplane.hostedcluster.addon.scheduling.serving.Departures;
import io.hostplane.hostedcluster.addon.scheduling.serving.MachineApi;
import io.hostplane.hostedcluster.addon.scheduling.serving.MachineApi.MachineSet;
import io.hostplane.hostedcluster.addon.scheduling.serving.Placeholders;
import io.hostplane.hostedcluster.addon.scheduling.serving.ServingNode;
import io.hostplane.hostedcluster.addon.scheduling.sizing.Sizes;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.RequestServingProperties;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Scales the management cluster's MachineSets up and down, for request-serving nodes and for the other control-plane nodes. */
@Component
@ConditionalOnBooleanProperty("hostplane.sizing.enabled")
@ConditionalOnBooleanProperty(name = "hostplane.request-serving.enabled", matchIfMissing = true)
@OptionalApi(alsoNeeds = {MachineSet.class, MachineApi.Machine.class, ClusterSizingConfiguration.class})
@ControllerConfiguration(name = "machine-sets")
final class MachineSetReconciler extends SingletonReconciler {
    private static final Logger LOG = LoggerFactory.getLogger(MachineSetReconciler.class);

    private final Fleet fleet;
    private final Duration scaleDownDelay;

    MachineSetReconciler(ServiceEvents events, Clock clock, Fleet fleet, RequestServingProperties properties) {
        super(events, clock);
        this.fleet = fleet;
        this.scaleDownDelay = properties.scaleDownDelay();
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        KubernetesClient client = context.getClient();
        return List.of(
                ServingNode.eventSource(context),
                Claim.eventSource(context),
                Sizes.eventSource(context),
                fleet.clusters().eventSource(context),
                new Watched<>(
                        context,
                        Pod.class,
                        client.pods().inNamespace(Placeholders.NAMESPACE).withLabel(Placeholders.LABEL)),
                new Watched<>(
                        context,
                        MachineSet.class,
                        client.resources(MachineSet.class).inNamespace(MachineApi.NAMESPACE)),
                new Watched<>(
                                context,
                                MachineApi.Machine.class,
                                client.resources(MachineApi.Machine.class).inNamespace(MachineApi.NAMESPACE))
                        .by(machine -> List.of(machine.getMetadata().getLabels(), machine.isMarkedForDeletion())));
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        List<HostedCluster> clusters = fleet.clusters().all().orElse(null);
        if (clusters == null) {
            return List.of();
        }
        List<MachineSet> sets = Watched.all(reconciliation.context(), MachineSet.class);
        return List.of(
                Step.run("scale the request-serving nodes", () -> scaleServing(reconciliation, clusters, sets))
                        .failsAlone(),
                Step.run("scale the other nodes", () -> scaleNonServing(reconciliation, clusters, sets)));
    }

    private static void scaleNonServing(
            Reconciliation<Namespace> reconciliation, List<HostedCluster> clusters, List<MachineSet> sets) {
        Context<Namespace> context = reconciliation.context();
        Sizes.inForce(context)
                .flatMap(sizes -> NonServing.perZone(sizes, clusters))
                .ifPresent(needed -> sets.stream()
                        .filter(MachineSet::hasNonServingNodes)
                        .forEach(set -> reconciliation
                                .problems()
                                .run(() -> scale(context, set, NonServing.replicas(set, needed)))));
    }

    private void scaleServing(
            Reconciliation<Namespace> reconciliation, List<HostedCluster> clusters, List<MachineSet> sets) {
        Context<Namespace> context = reconciliation.context();
        List<ServingNode> nodes = ServingNode.all(context);
        List<Claim> claims = Claim.cached(context);
        List<ServingNode> surplus = new ArrayList<>(
                ScaleDown.abandoned(nodes, claims, new Departures(context.getClient(), clusters)::hasGone));
        clusters.stream()
                .filter(RequestServing::isAskedBy)
                .flatMap(cluster -> ScaleDown.outgrown(cluster, nodes, scaleDownDelay).stream())
                .forEach(outgrown -> {
                    if (outgrown.from().isAfter(reconciliation.now())) {
                        reconciliation.requeueAt(outgrown.from());
                    } else {
                        surplus.add(outgrown.node());
                    }
                });
        Set<String> machines = surplus.stream()
                .flatMap(node -> Metadata.annotation(node.node(), MachineApi.GROUP + "/machine").stream())
                .collect(toSet());
        // A machine that is being deleted has been given up already, and its set may be needed again.
        Set<String> emptied = Watched.all(context, MachineApi.Machine.class).stream()
                .filter(machine -> machines.contains(Metadata.key(machine)) && !machine.isMarkedForDeletion())
                .flatMap(machine -> Metadata.label(machine, MachineApi.GROUP + "/cluster-api-machineset").stream())
                .collect(toSet());
        sets.stream()
                .filter(set -> emptied.contains(set.name()))
                .forEach(set -> reconciliation.problems().run(() -> scale(context, set, 0)));
        ScaleUp.of(Watched.all(context, Pod.class), sets, nodes, claims).stream()
                .filter(set -> !emptied.contains(set.name()))
                .forEach(set -> reconciliation.problems().run(() -> scale(context, set, 1)));
    }

    private static void scale(Context<Namespace> context, MachineSet set, int replicas) {
        if (set.replicas() != replicas) {
            MergePatch.sendIfUnchanged(context.getClient(), set, Map.of("spec", Map.of("replicas", replicas)));
            LOG.info("Scaled {} from {} to {}", Metadata.describe(set), set.replicas(), replicas);
        }
    }
}
