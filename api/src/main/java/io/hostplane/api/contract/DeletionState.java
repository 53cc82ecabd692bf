package io.hostplane.api.contract;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.Optional;

/** Tells whether a cluster's deletion still waits for the last backup. It reads the HostedCluster alone, since the HostedControlPlane may be gone. */
public record DeletionState(HostedCluster cluster) {

    /** While this holds, no service removes the cluster's data, whatever else is deleted. */
    public boolean owesLastBackup() {
        return cluster.isMarkedForDeletion()
                && cluster.hasFinalizer(Metadata.CLUSTER_FINALIZER)
                && cluster.hasRun()
                && hasHistory()
                && !isSettled()
                && !skipsLastBackup()
                && Condition.find(cluster.status().conditions(), ConditionTypes.BACKED_UP)
                        .filter(it -> it.reason().equals(Reasons.NO_BACKUP_STORE))
                        .isEmpty();
    }

    /** Whether control-plane-service has ever reconciled the cluster. */
    public boolean hasHistory() {
        return holdsUid(StatusAnnotations.HISTORY_OF);
    }

    public boolean isSettled() {
        return holdsUid(StatusAnnotations.LAST_BACKUP_SETTLED);
    }

    public boolean skipsLastBackup() {
        return Metadata.isTrue(cluster, Operation.SKIP_LAST_BACKUP);
    }

    private boolean holdsUid(String annotation) {
        return Metadata.annotation(cluster, annotation)
                .equals(Optional.of(cluster.getMetadata().getUid()));
    }
}
