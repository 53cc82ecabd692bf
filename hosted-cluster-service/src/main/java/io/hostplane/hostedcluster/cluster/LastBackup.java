package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.contract.DeletionState;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.status.Problem;
import java.time.Instant;
import java.util.Optional;

/** Holds a Kubernetes cluster's deletion until control-plane-service has backed it up once more. */
public final class LastBackup {

    private static final String WAY_ON =
            "To go on without one, set the annotation %s to \"true\".".formatted(Operation.SKIP_LAST_BACKUP);

    private final HostedCluster cluster;
    private final DeletionState deletion;

    /** This is empty for a HostedControlPlane that is being deleted, since that takes no backup. */
    private final Optional<HostedControlPlane> controlPlane;

    public LastBackup(HostedCluster cluster, Optional<HostedControlPlane> controlPlane) {
        this.cluster = cluster;
        this.deletion = new DeletionState(cluster);
        this.controlPlane = controlPlane.filter(it -> !it.isMarkedForDeletion());
    }

    /** Whether the cluster is being deleted, and nothing of it may go before the last backup is taken. */
    public boolean isAwaited() {
        return cluster.isMarkedForDeletion()
                && !Metadata.isProtected(cluster)
                && !deletion.skipsLastBackup()
                && !deletion.isSettled()
                && (deletion.owesLastBackup()
                        || controlPlane
                                .filter(it -> it.hasFinalizer(Metadata.CONTROL_PLANE_FINALIZER) && it.hasRun())
                                .isPresent())
                && controlPlane.filter(LastBackup::needsNone).isEmpty();
    }

    /** Whether the HostedControlPlane was deleted too, and must be made again for the backup. */
    boolean lacksControlPlane() {
        return controlPlane.isEmpty() && isAwaited();
    }

    static Problem withoutControlPlane() {
        return new Problem(
                Reasons.DELETING,
                "Waiting for the last backup. The HostedControlPlane was deleted too, and is made again for it, unless spec.pausedUntil holds. "
                        + WAY_ON);
    }

    /**
     * Annotates the cluster once its data may go, and returns whether it has just done so. Deleting must wait until the cache shows
     * that, or the control plane would be made again.
     */
    boolean settle(KubernetesClient client) {
        boolean news = deletion.hasHistory() && !deletion.isSettled() && !isAwaited();
        if (news) {
            MergePatch.annotate(
                    client,
                    cluster,
                    StatusAnnotations.LAST_BACKUP_SETTLED,
                    cluster.getMetadata().getUid());
        }
        return news;
    }

    /** Asks for the backup, and throws a {@link Problem} that says what is waited for, until the deletion may go on. */
    void await(KubernetesClient client, Instant now) {
        if (!isAwaited()) {
            return;
        }
        HostedControlPlane running = controlPlane.orElseThrow(LastBackup::withoutControlPlane);
        request(running).sendOnce(client, now);
        throw new Problem(
                Reasons.DELETING,
                "Waiting for the last backup. "
                        + obstacle(running).map(it -> it.message() + " ").orElse("") + WAY_ON);
    }

    void callOff(KubernetesClient client) {
        controlPlane.ifPresent(it -> request(it).callOff(client));
    }

    /** Once the guest's clean-up has begun, a backup would lack its Services and claims. */
    private static boolean needsNone(HostedControlPlane controlPlane) {
        return request(controlPlane).isAnsweredIn(StatusAnnotations.LAST_BACKUP_ANSWERED)
                || GuestCleanup.request(controlPlane).isSent()
                || condition(controlPlane, ConditionTypes.BACKED_UP)
                        .filter(it -> it.reason().equals(Reasons.NO_BACKUP_STORE))
                        .isPresent();
    }

    /** Lost data is reported first, since it explains why the backup cannot reach etcd. */
    private static Optional<Condition> obstacle(HostedControlPlane controlPlane) {
        return condition(controlPlane, ConditionTypes.DEGRADED)
                .filter(it -> it.reason().equals(Reasons.ETCD_DATA_LOST))
                .or(() -> condition(controlPlane, Operation.BACKUP.condition()).filter(backup -> !backup.holds()));
    }

    private static AnnotationRequest request(HostedControlPlane controlPlane) {
        return new AnnotationRequest(controlPlane, Operation.LAST_BACKUP_REQUESTED);
    }

    private static Optional<Condition> condition(HostedControlPlane controlPlane, String type) {
        return Condition.find(controlPlane.status().conditions(), type);
    }
}
