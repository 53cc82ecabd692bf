package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.RequestServing;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.ExactDelete;
import io.hostplane.common.apply.Finalizers;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.hostedcluster.cluster.status.DeletionReport;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps that delete a cluster. They store no progress and need no Secret or release, so they resume anywhere, for any cluster. */
final class Teardown {
    private static final String KEEP_NAMESPACE = Metadata.GROUP + "/skip-delete-hosted-controlplane-namespace";
    private static final Duration RECHECK = Duration.ofSeconds(2);

    private final Reconciliation<HostedCluster> reconciliation;
    private final ClusterServices services;
    private final HostedClusterReconciler.ServedApis served;
    private final Context<HostedCluster> context;
    private final HostedCluster cluster;
    private final KubernetesClient client;
    private final Applier applier;
    private final ControlPlaneNamespace namespace;
    private final Optional<HostedControlPlane> controlPlane;
    private final LastBackup lastBackup;
    private final GuestCleanup guestCleanup;

    private List<NodePool> pools = List.of();

    /** Empty if the namespace is gone, or is not this cluster's. */
    private Optional<Namespace> ownNamespace = Optional.empty();

    Teardown(
            Reconciliation<HostedCluster> reconciliation,
            ClusterServices services,
            HostedClusterReconciler.ServedApis served) {
        this.reconciliation = reconciliation;
        this.services = services;
        this.served = served;
        this.context = reconciliation.context();
        this.cluster = reconciliation.resource();
        this.client = reconciliation.client();
        this.applier = reconciliation.applier();
        this.namespace = new ControlPlaneNamespace(cluster, applier);
        this.controlPlane = namespace.ownControlPlane();
        this.lastBackup = new LastBackup(cluster, controlPlane);
        this.guestCleanup = new GuestCleanup(client, cluster, controlPlane, reconciliation.now());
    }

    /** The machines go while their providers still run, and the control plane goes while its operator does. */
    List<Step> steps() {
        if (lastBackup.settle(client)) {
            reconciliation.requeueAfter(ClusterServices.TIME_FOR_THE_CACHE);
            return List.of();
        }
        reconciliation.requeueAfter(RECHECK);
        if (lastBackup.lacksControlPlane()) {
            return stepsToRecreateControlPlane();
        }
        return List.of(
                Step.run("await the last backup", () -> lastBackup.await(client, reconciliation.now())),
                Step.run("await the guest's clean-up", guestCleanup::await),
                Step.of("delete the NodePools", this::deletePools),
                Step.run("find the namespace", this::findNamespace),
                Step.of("delete the machines", this::deleteMachines).onlyIf(this::ownsNamespace),
                Step.of("delete the flavour's components", this::deleteComponents)
                        .onlyIf(this::ownsNamespace),
                Step.of("delete the control plane", this::deleteControlPlane).onlyIf(this::ownsNamespace),
                Step.of("await the NodePools", () -> awaitDeletion(pools)),
                Step.run("delete the OIDC documents", () -> services.oidc().remove(context)),
                Step.of("release the namespace", this::releaseNamespace).onlyIf(this::releasesNamespace),
                Step.run("prune", this::prune),
                Step.of("remove the scheduler's finalizer", this::removeSchedulersFinalizer),
                Step.removeFinalizer(),
                Step.status(this::writeStatus));
    }

    /** Withdraws what a deletion has asked of the control plane, because the cluster is protected. */
    void callOff() {
        lastBackup.callOff(client);
        guestCleanup.callOff();
    }

    boolean hasControlPlane() {
        return controlPlane.isPresent() && !controlPlane.get().isMarkedForDeletion();
    }

    /** The HostedControlPlane was deleted too, and the last backup needs it. */
    private List<Step> stepsToRecreateControlPlane() {
        List<Step> steps = new ArrayList<>(List.of(Step.requireReadable(cluster)));
        if (cluster.getSpec() != null) {
            steps.addAll(new ClusterReconciliation(reconciliation, services, served).workSteps());
        }
        steps.add(Step.status(() -> {
            reconciliation.problems().add(LastBackup.withoutControlPlane());
            writeStatus();
        }));
        return steps;
    }

    private StepResult deletePools() {
        if (served.nodePools()) {
            pools =
                    client
                            .resources(NodePool.class)
                            .inNamespace(cluster.getMetadata().getNamespace())
                            .list()
                            .getItems()
                            .stream()
                            .filter(pool -> pool.getSpec() != null
                                    && cluster.getMetadata()
                                            .getName()
                                            .equals(pool.getSpec().clusterName()))
                            .toList();
        }
        pools.stream()
                .filter(pool -> !pool.isMarkedForDeletion())
                .forEach(pool -> client.resource(pool).delete());
        // A pool that has only our finalizer waits for its machines. Those go with the Cluster API Cluster,
        // which no pause holds up, and which drains no node.
        return awaitDeletion(pools.stream()
                .filter(pool -> !pool.getFinalizers().equals(List.of(Metadata.CLUSTER_FINALIZER)))
                .toList());
    }

    private void findNamespace() {
        ownNamespace = namespace.ifOurs();
        if (ownsNamespace()
                && !applier.owns(ownNamespace.get())
                && !ownNamespace.get().isMarkedForDeletion()) {
            // Only the HostedControlPlane shows that the namespace is ours, and it is about to be deleted.
            namespace.claim(Optional.of(Map.of()));
        }
    }

    private boolean ownsNamespace() {
        return ownNamespace.isPresent();
    }

    private StepResult deleteMachines() {
        return awaitDeletion(services.infrastructure().delete(context, applier));
    }

    private StepResult deleteComponents() {
        for (ClusterFlavour flavour : services.flavours().possibleFor(cluster)) {
            List<HasMetadata> remaining = flavour.deleteComponents(context, applier);
            if (!remaining.isEmpty()) {
                return awaitDeletion(remaining);
            }
        }
        return StepResult.DONE;
    }

    private StepResult deleteControlPlane() {
        List<HostedControlPlane> remaining = namespace.controlPlane().stream().toList();
        remaining.forEach(applier::delete);
        return awaitDeletion(remaining);
    }

    private boolean releasesNamespace() {
        return ownsNamespace() && !Metadata.isTrue(cluster, KEEP_NAMESPACE);
    }

    /** Deletes the namespace. One that was handed over to the cluster is emptied and given back instead. */
    private StepResult releaseNamespace() {
        Namespace own = ownNamespace.orElseThrow();
        Optional<HandedOverNamespace> handedOver = HandedOverNamespace.of(own, cluster);
        if (handedOver.isEmpty() || own.isMarkedForDeletion()) {
            applier.delete(own);
            return awaitDeletion(List.of(own));
        }
        List<HasMetadata> left = new NamespaceContents(cluster, client, applier, services.flavours()).find();
        if (!left.isEmpty()) {
            left.stream()
                    .filter(object -> !object.isMarkedForDeletion())
                    .forEach(object -> ExactDelete.send(client, object));
            return awaitDeletion(left);
        }
        // Our labels and annotations go last, since a later reconciliation finds the namespace by them.
        client.resource(handedOver.get().givenBack())
                .fieldManager(context.getControllerConfiguration().fieldManager())
                .forceConflicts()
                .serverSideApply();
        return awaitDeletion(List.of(own));
    }

    /** Deletes the cluster's objects outside its namespace, except those that Kubernetes deletes with the namespace. */
    private void prune() {
        applier.prune(object -> !Names.controlPlaneNamespace(cluster)
                        .equals(object.getMetadata().getNamespace())
                && (ownsNamespace()
                        || object.getMetadata().getOwnerReferences().stream()
                                .noneMatch(owner -> owner.getKind().equals("Namespace"))));
    }

    /** If the request-serving scheduler is switched off, nothing else would remove its finalizer. */
    private StepResult removeSchedulersFinalizer() {
        if (services.requestServing().enabled() || !cluster.hasFinalizer(RequestServing.FINALIZER)) {
            return StepResult.DONE;
        }
        Finalizers.keep(client, cluster, RequestServing.FINALIZER, false);
        reconciliation.requeueAfter(ClusterServices.TIME_FOR_THE_CACHE);
        return StepResult.pending("the cluster without that finalizer");
    }

    private void writeStatus() {
        String awaited = reconciliation.result() instanceof StepResult.Waiting waiting ? waiting.what() : "";
        services.writeConditions(
                context, DeletionReport.verdicts(awaited, guestCleanup.verdict(), reconciliation.problems()));
    }

    private static StepResult awaitDeletion(List<? extends HasMetadata> remaining) {
        return remaining.isEmpty() ? StepResult.DONE : StepResult.waitingFor(DeletionReport.deletionOf(remaining));
    }
}
