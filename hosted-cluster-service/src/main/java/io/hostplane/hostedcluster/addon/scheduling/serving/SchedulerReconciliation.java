package io.hostplane.hostedcluster.addon.scheduling.serving;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.RequestServing;
import io.hostplane.api.contract.Names;
import io.hostplane.api.scheduling.SizeClass;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Pause;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.ExactDelete;
import io.hostplane.common.apply.Finalizers;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.status.ConditionOwner;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.addon.scheduling.sizing.ManagedAnnotations;
import io.hostplane.hostedcluster.addon.scheduling.sizing.Sizes;
import io.hostplane.hostedcluster.fleet.FleetPasses;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Orders the requests of one pass: a pair is claimed, then its nodes are marked, and then its cluster is told. */
final class SchedulerReconciliation {
    private static final Logger LOG = LoggerFactory.getLogger(SchedulerReconciliation.class);
    private static final String ASSIGNED = "RequestServingNodesAssigned";
    private static final ConditionOwner OWNER = new ConditionOwner("hostplane-request-serving", Set.of(ASSIGNED));

    /** The removal of a finalizer brings no pass. */
    private static final Duration WHILE_DELETING = Duration.ofSeconds(2);

    private final Context<Namespace> context;
    private final KubernetesClient client;
    private final FleetPasses.Pass pass;
    private final List<HostedCluster> clusters;
    private final boolean sizing;
    private final Optional<Sizes> sizes;
    private final List<ServingNode> nodes;
    private final List<Claim> claims;

    /** The clusters are all, oldest first. */
    SchedulerReconciliation(
            Context<Namespace> context, FleetPasses.Pass pass, List<HostedCluster> clusters, boolean sizing) {
        this.context = context;
        this.client = context.getClient();
        this.pass = pass;
        this.clusters = clusters;
        this.sizing = sizing;
        this.sizes = Sizes.inForce(context);
        this.nodes = ServingNode.all(context);
        this.claims = Claim.cached(context);
    }

    static boolean isConcerned(HostedCluster cluster) {
        return RequestServing.isAskedBy(cluster)
                || cluster.hasFinalizer(RequestServing.FINALIZER)
                || Condition.find(cluster.status().conditions(), ASSIGNED).isPresent();
    }

    void run(String placeholderImage, boolean reaps) {
        Pairing pairing = new Pairing(nodes, claims);
        List<Assignment> assignments = new ArrayList<>();
        Set<String> namespaces = new HashSet<>();
        for (HostedCluster cluster : clusters) {
            // Nodes are marked with the namespace, and a cluster that cannot have its own is refused anyway.
            String namespace = Names.controlPlaneNamespace(cluster);
            boolean viable = namespaces.add(namespace) && namespace.length() <= Names.MAX_NAMESPACE_LENGTH;
            if (isConcerned(cluster)) {
                pass.step(() -> serve(cluster, viable, pairing).ifPresent(assignments::add));
            }
        }

        Departures departures = new Departures(client, clusters);
        nodes.stream()
                .filter(node -> reaps && departures.hasGone(node.cluster()))
                .forEach(node -> pass.step(() -> {
                    ExactDelete.send(client, node.node());
                    LOG.info("Deleted the node {}, whose cluster {} is gone", node.name(), node.cluster());
                }));
        claims.stream().filter(claim -> departures.hasGone(claim.cluster())).forEach(this::release);
        if (!sizing || sizes.isPresent()) {
            keep(new Placeholders(placeholderImage, pairing.takenPairs()), assignments);
        }
    }

    private Optional<Assignment> serve(HostedCluster cluster, boolean viable, Pairing pairing) {
        if (cluster.isMarkedForDeletion()) {
            // Its control plane runs on the nodes until that finalizer goes.
            if (!cluster.hasFinalizer(Metadata.CLUSTER_FINALIZER)) {
                Finalizers.keep(client, cluster, RequestServing.FINALIZER, false);
            } else if (cluster.hasFinalizer(RequestServing.FINALIZER)) {
                pass.againAt(pass.now().plus(WHILE_DELETING));
            }
            return Optional.empty();
        }
        if (cluster.getSpec() == null || !viable) {
            return Optional.empty();
        }
        Pause pause = Pause.of(cluster.getSpec().pausedUntil());
        pause.end().ifPresent(pass::againAt);
        if (pause.holdsAt(pass.now())) {
            return Optional.empty();
        }
        if (!RequestServing.isAskedBy(cluster)) {
            report(cluster, Optional.empty());
            return Optional.empty();
        }
        Optional<SizeClass> size = sizes.flatMap(known -> known.of(cluster));
        if (sizing && size.isEmpty()) {
            report(
                    cluster,
                    Optional.of(
                            Verdict.neutral(
                                    ASSIGNED,
                                    false,
                                    "WaitingForSize",
                                    "The cluster has no size yet. If this lasts, see the status of the ClusterSizingConfiguration.")));
            return Optional.empty();
        }
        Finalizers.keep(client, cluster, RequestServing.FINALIZER, sizing);
        Assignment assignment = pairing.assign(cluster, size);
        if (claim(assignment)) {
            assignment
                    .nodes()
                    .forEach(node -> node.dedication(cluster).ifPresent(changes -> {
                        MergePatch.sendIfUnchanged(client, node.node(), changes);
                        LOG.info("Gave the node {} to {}", node.name(), Metadata.describe(cluster));
                    }));
            if (assignment.isReady()) {
                ManagedAnnotations.changes(cluster, assignment.annotations())
                        .ifPresent(changes -> MergePatch.send(client, cluster, changes));
            }
            report(cluster, Optional.of(assignment.verdict(ASSIGNED)));
        }
        return Optional.of(assignment);
    }

    /** False if the cache has not shown a claim yet, which then brings the next pass. */
    private boolean claim(Assignment assignment) {
        return assignment
                .pair()
                .filter(pair -> !pair.isEmpty()
                        && claims.stream().noneMatch(claim -> claim.pair().equals(pair)))
                .map(pair -> Claim.of(pair, assignment.cluster()).take(client))
                .orElse(true);
    }

    private void release(Claim claim) {
        pass.step(() -> ExactDelete.send(client, claim.stored()));
    }

    private void keep(Placeholders placeholders, List<Assignment> assignments) {
        Applier applier = new Applier(context);
        List<Deployment> wanted = new ArrayList<>();
        assignments.forEach(assignment -> placeholders.summoning(assignment).ifPresent(wanted::add));
        boolean complete = pass.step(() -> sizes.stream()
                .flatMap(known -> known.ascending().stream())
                .forEach(size -> wanted.addAll(placeholders.standing(size))));
        if (!wanted.isEmpty() && applier.owned().isEmpty()) {
            Placeholders.createNamespace(client);
        }
        wanted.forEach(deployment -> pass.step(() -> applier.createOrUpdate(deployment)));
        if (complete) {
            applier.prune();
        }
    }

    private void report(HostedCluster cluster, Optional<Verdict> verdict) {
        List<Condition> before = cluster.status().conditions();
        OWNER.write(
                client,
                cluster,
                before,
                verdict.map(it -> ConditionOwner.condition(it, before, pass.now())).stream()
                        .toList());
    }
}
