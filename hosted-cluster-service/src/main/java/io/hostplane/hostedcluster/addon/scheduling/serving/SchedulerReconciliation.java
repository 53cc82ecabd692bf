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
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.status.ConditionOwner;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.addon.scheduling.sizing.ManagedAnnotations;
import io.hostplane.hostedcluster.addon.scheduling.sizing.Sizes;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One reconciliation of all request-serving nodes. A pair is claimed, then its nodes are labelled, and then its cluster is annotated. */
final class SchedulerReconciliation {
    private static final Logger LOG = LoggerFactory.getLogger(SchedulerReconciliation.class);
    private static final String ASSIGNED = "RequestServingNodesAssigned";
    private static final ConditionOwner OWNER = new ConditionOwner("hostplane-request-serving", Set.of(ASSIGNED));

    /** A deleted cluster is polled, because the removal of a finalizer triggers no reconciliation. */
    private static final Duration WHILE_DELETING = Duration.ofSeconds(2);

    private final Reconciliation<Namespace> reconciliation;
    private final KubernetesClient client;
    private final Problems problems;
    private final List<HostedCluster> clusters;
    private final boolean sizing;
    private final Optional<Sizes> sizes;
    private final List<ServingNode> nodes;
    private final List<Claim> claims;
    private final Pairing pairing;
    private final Departures departures;
    private final List<Assignment> assignments = new ArrayList<>();

    /** Takes all clusters, oldest first. */
    SchedulerReconciliation(Reconciliation<Namespace> reconciliation, List<HostedCluster> clusters, boolean sizing) {
        Context<Namespace> context = reconciliation.context();
        this.reconciliation = reconciliation;
        this.client = reconciliation.client();
        this.problems = reconciliation.problems();
        this.clusters = clusters;
        this.sizing = sizing;
        this.sizes = Sizes.inForce(context);
        this.nodes = ServingNode.all(context);
        this.claims = Claim.cached(context);
        this.pairing = new Pairing(nodes, claims);
        this.departures = new Departures(client, clusters);
    }

    static boolean isConcerned(HostedCluster cluster) {
        return RequestServing.isAskedBy(cluster)
                || cluster.hasFinalizer(RequestServing.FINALIZER)
                || Condition.find(cluster.status().conditions(), ASSIGNED).isPresent();
    }

    List<Step> steps(String placeholderImage, boolean deletesNodes) {
        return List.of(
                Step.run("assign nodes to clusters", this::assignNodes),
                Step.run("delete the nodes of deleted clusters", this::deleteNodes)
                        .onlyIf(() -> deletesNodes),
                Step.run("release the claims of deleted clusters", this::releaseClaims),
                Step.run("apply the placeholders", () -> applyPlaceholders(placeholderImage))
                        .onlyIf(() -> !sizing || sizes.isPresent()));
    }

    private void assignNodes() {
        Set<String> namespaces = new HashSet<>();
        for (HostedCluster cluster : clusters) {
            // Nodes are labelled with the control plane's namespace. A cluster that cannot have its namespace is
            // refused anyway.
            String namespace = Names.controlPlaneNamespace(cluster);
            boolean viable = namespaces.add(namespace) && namespace.length() <= Names.MAX_NAMESPACE_LENGTH;
            if (isConcerned(cluster)) {
                problems.run(() -> serve(cluster, viable));
            }
        }
    }

    private void deleteNodes() {
        nodes.stream()
                .filter(node -> departures.hasGone(node.cluster()))
                .forEach(node -> problems.run(() -> {
                    ExactDelete.send(client, node.node());
                    LOG.info("Deleted the node {}, whose cluster {} is gone", node.name(), node.cluster());
                }));
    }

    private void releaseClaims() {
        claims.stream()
                .filter(claim -> departures.hasGone(claim.cluster()))
                .forEach(claim -> problems.run(() -> ExactDelete.send(client, claim.stored())));
    }

    private void serve(HostedCluster cluster, boolean viable) {
        if (cluster.isMarkedForDeletion()) {
            // Its control plane runs on the nodes until that finalizer goes.
            if (!cluster.hasFinalizer(Metadata.CLUSTER_FINALIZER)) {
                Finalizers.keep(client, cluster, RequestServing.FINALIZER, false);
            } else if (cluster.hasFinalizer(RequestServing.FINALIZER)) {
                reconciliation.requeueAfter(WHILE_DELETING);
            }
            return;
        }
        if (cluster.getSpec() == null || !viable) {
            return;
        }
        Pause pause = Pause.of(cluster.getSpec().pausedUntil());
        pause.end().ifPresent(reconciliation::requeueAt);
        if (pause.holdsAt(reconciliation.now())) {
            return;
        }
        if (!RequestServing.isAskedBy(cluster)) {
            report(cluster, Optional.empty());
            return;
        }
        Optional<SizeClass> size = sizes.flatMap(known -> known.of(cluster));
        if (sizing && size.isEmpty()) {
            String message =
                    "The cluster has no size yet. If this lasts, see the status of the ClusterSizingConfiguration.";
            report(cluster, Optional.of(Verdict.neutral(ASSIGNED, false, "WaitingForSize", message)));
            return;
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
        assignments.add(assignment);
    }

    /** Returns false if a rival claim exists that the cache lacks. Its event then triggers the next reconciliation. */
    private boolean claim(Assignment assignment) {
        String pair = assignment.pair().orElse("");
        return pair.isEmpty()
                || claims.stream().anyMatch(claim -> claim.pair().equals(pair))
                || Claim.of(pair, assignment.cluster()).take(client);
    }

    private void applyPlaceholders(String image) {
        Placeholders placeholders = new Placeholders(image, pairing.takenPairs());
        Applier applier = reconciliation.applier();
        List<Deployment> wanted = new ArrayList<>();
        assignments.forEach(
                assignment -> placeholders.forMissingNodes(assignment).ifPresent(wanted::add));
        boolean complete = problems.run(() -> sizes.stream()
                .flatMap(known -> known.ascending().stream())
                .forEach(size -> wanted.addAll(placeholders.spares(size))));
        if (!wanted.isEmpty() && applier.owned().isEmpty()) {
            Placeholders.createNamespace(client);
        }
        wanted.forEach(deployment -> problems.run(() -> applier.createOrUpdate(deployment)));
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
                verdict.map(it -> ConditionOwner.condition(it, before, reconciliation.now())).stream()
                        .toList());
    }
}
