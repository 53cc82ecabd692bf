package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.datastore.ExternalEtcd;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.support.network.Destinations;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Removes a deleted cluster's keys from an unmanaged etcd, which has no volume of ours that could go.
 *
 * @param patience how long to try, since an etcd that has gone for good must not hold a deletion for ever
 */
record Erasure(
        Context<HostedControlPlane> context,
        Applier applier,
        ControlPlaneDeployer deployer,
        Destinations destinations,
        Events events,
        Duration patience,
        Instant now) {

    /** Returns whether the deletion may go on. */
    boolean advance(OperationJobs jobs) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        // Data that was there before the cluster ever ran belongs to someone else.
        Optional<ExternalEtcd> etcd = controlPlane.hasRun() && controlPlane.getSpec() != null
                ? ExternalEtcd.of(controlPlane)
                : Optional.empty();
        if (etcd.isEmpty() || isKept(controlPlane)) {
            return true;
        }
        Problems problems = new Problems();
        boolean erased = deployer.hasStopped()
                && problems.attempt(() -> erase(
                                jobs, EtcdAccess.unmanaged(applier, controlPlane, etcd.get(), deployer, destinations)))
                        .orElse(false);
        boolean givenUp = !erased
                && !problems.isEmpty()
                && Instant.parse(controlPlane.getMetadata().getDeletionTimestamp())
                        .plus(patience)
                        .isBefore(now);
        if (givenUp) {
            // The control plane's namespace is about to go, with its Events.
            events.record(
                    context.getClient(),
                    owner(controlPlane),
                    true,
                    Reasons.ETCD_DATA_NOT_ERASED,
                    "The deleted cluster's keys stay in its etcd, under %s/. Delete them there. %s"
                            .formatted(
                                    etcd.get().prefix(),
                                    problems.combined().orElseThrow().message()));
        }
        return erased || givenUp;
    }

    private static boolean erase(OperationJobs jobs, EtcdAccess store) {
        return jobs.once("erase", fence -> {
                    store.connect(fence).deleteAll(store.prefix());
                    return true;
                })
                .isPresent();
    }

    /** Users set this just before they delete, so the HostedControlPlane may not have the annotation yet. Any value but "false" keeps the data. */
    private boolean isKept(HostedControlPlane controlPlane) {
        return Metadata.annotation(owner(controlPlane), Operation.KEEP_ETCD_DATA)
                .filter(Metadata::protects)
                .isPresent();
    }

    /** Returns the HostedCluster, or the control plane itself if it has none. */
    private HasMetadata owner(HostedControlPlane controlPlane) {
        return HostedClusters.of(controlPlane)
                .flatMap(cluster -> HostedClusters.find(context.getClient(), cluster))
                .map(HasMetadata.class::cast)
                .orElse(controlPlane);
    }
}
