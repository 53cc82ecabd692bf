package io.hostplane.hostedcluster.nodepool;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.cluster.GuestCleanup;
import io.hostplane.hostedcluster.cluster.LastBackup;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.nodepool.boot.Sources;
import io.hostplane.hostedcluster.nodepool.machine.Machinery;
import io.hostplane.hostedcluster.nodepool.machine.PoolMachines;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Deletes a pool's machines, and then their templates and Secrets. It has no state, and works without the cluster too. */
final class PoolTeardown {
    /** The objects of a manifest or a namespace are deleted one by one, so the cluster's deletion may be seen after the pool's. */
    private static final Duration TIME_FOR_CLUSTER = Duration.ofSeconds(10);

    private static final int NAMED = 5;

    private final Context<NodePool> context;
    private final NodePool pool;
    private final Applier applier;
    private final Sources sources;
    private final CapiVersion version;
    private final Set<Class<? extends ExternalResource>> served;
    private final Instant now;

    PoolTeardown(
            Reconciliation<NodePool> reconciliation,
            CapiVersion version,
            Set<Class<? extends ExternalResource>> served) {
        this.context = reconciliation.context();
        this.pool = reconciliation.resource();
        this.applier = reconciliation.applier();
        this.sources = new Sources(context);
        this.version = version;
        this.served = served;
        this.now = reconciliation.now();
    }

    /** Deletes what can go now. Until all is gone, it fails with the reason {@code Deleting} and says what it waits for. */
    StepResult delete() {
        Optional<HostedCluster> cluster = Optional.ofNullable(pool.getSpec())
                .flatMap(spec -> sources.find(
                        HostedCluster.class,
                        "spec.clusterName",
                        pool.getMetadata().getNamespace(),
                        spec.clusterName()));
        // The cluster's last backup must still contain the pool, and the pods on its nodes.
        if (cluster.filter(this::awaitsLastBackup).isPresent()) {
            return waitingFor(List.of(cluster.get()));
        }
        cluster.ifPresent(this::awaitCleanup);
        Optional<String> namespace = cluster.map(Names::controlPlaneNamespace);

        // The health checks are deleted together with the machines, or they would replace machines that are draining.
        List<HasMetadata> awaited = new ArrayList<>();
        for (Class<? extends ExternalResource> kind : version.poolKinds()) {
            List<HasMetadata> objects = new ArrayList<>(
                    applier.owned().stream().filter(kind::isInstance).toList());
            if (namespace.isPresent() && served.contains(kind)) {
                applier.find(kind, namespace.get(), pool.getMetadata().getName())
                        .filter(this::isInherited)
                        .ifPresent(objects::add);
            }
            for (HasMetadata object : objects) {
                Machinery.resume(applier, object);
                applier.delete(object);
            }
            awaited.addAll(objects);
        }
        namespace.ifPresent(
                it -> awaited.addAll(PoolMachines.of(context, version, it).machines()));
        if (!awaited.isEmpty() && cluster.filter(this::mayHaveProviders).isPresent()) {
            return waitingFor(awaited);
        }
        if (namespace.isPresent()) {
            var unowned =
                    context.getClient().secrets().inNamespace(namespace.get()).withoutLabel(Metadata.CONTROLLER_LABEL);
            unowned.list().getItems().stream().filter(this::isInherited).forEach(applier::delete);
        }
        applier.owned().forEach(applier::delete);
        return StepResult.DONE;
    }

    private static StepResult waitingFor(List<HasMetadata> awaited) {
        String names = awaited.stream().limit(NAMED).map(Metadata::describe).collect(joining(", "));
        return StepResult.failed(new Problem(
                Reasons.DELETING, "Waiting for %d objects to go, such as %s.".formatted(awaited.size(), names)));
    }

    /** The controllers that remove a guest's load balancers and volumes run on its nodes. */
    private void awaitCleanup(HostedCluster cluster) {
        // A deleted cluster finishes the guest's clean-up only in a control plane that it owns, so no other is awaited.
        Optional<HostedControlPlane> own = sources.controlPlane(cluster)
                .filter(it -> Metadata.annotation(it, Metadata.CLUSTER).equals(Optional.of(Metadata.key(cluster))));
        if (!new GuestCleanup(context.getClient(), cluster, own, now).needsNodes()) {
            return;
        }
        if (cluster.isMarkedForDeletion()) {
            throw new Problem(
                    Reasons.DELETING,
                    "The pool stays until the cloud resources of %s are removed. See its condition %s."
                            .formatted(Metadata.describe(cluster), ConditionTypes.DESTROYED));
        }
        Duration sinceDeletion =
                Duration.between(Instant.parse(pool.getMetadata().getDeletionTimestamp()), now);
        if (sinceDeletion.abs().compareTo(TIME_FOR_CLUSTER) < 0 && hasMachines()) {
            throw new Problem(
                    Reasons.DELETING,
                    "The machines stay for %d s, in case %s is deleted too and needs them to remove its cloud resources."
                            .formatted(TIME_FOR_CLUSTER.toSeconds(), Metadata.describe(cluster)));
        }
    }

    private boolean hasMachines() {
        return applier.owned().stream().anyMatch(object -> version.poolKinds().contains(object.getClass()));
    }

    /** Once a deleted cluster's control plane is gone, no provider is left to remove a machine, so waiting would never end. */
    private boolean mayHaveProviders(HostedCluster cluster) {
        return !cluster.isMarkedForDeletion() || sources.controlPlane(cluster).isPresent();
    }

    private boolean awaitsLastBackup(HostedCluster cluster) {
        return cluster.isMarkedForDeletion() && new LastBackup(cluster, sources.controlPlane(cluster)).isAwaited();
    }

    /** Returns whether HyperShift made the object for this pool, and Hostplane has not adopted it yet. */
    private boolean isInherited(HasMetadata object) {
        return Metadata.annotation(object, Metadata.OWNER).isEmpty()
                && Metadata.annotation(object, BootNames.NODE_POOL).equals(Optional.of(Metadata.key(pool)));
    }
}
