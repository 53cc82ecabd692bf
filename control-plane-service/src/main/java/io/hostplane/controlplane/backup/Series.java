package io.hostplane.controlplane.backup;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What one HostedCluster left in the store.
 *
 * @param backups its regular backups, oldest first
 * @param newest the manifest of its newest backup, or else of its keys
 */
record Series(String name, List<BackupName> backups, BackupManifest newest) {
    Optional<BackupName> latest() {
        return backups.stream().reduce((earlier, later) -> later);
    }

    /**
     * Whether another series of the lineage took its place, as opposed to a copy that ran beside it. Times alone cannot tell, since a copy's early backups
     * expire. So a cluster that ran in this management cluster is never taken to have gone on in another.
     *
     * @param management see {@link Origin#managementUid}
     */
    boolean isContinuedBy(Series other, String management) {
        boolean leftHere = newest.origin().managementUid().equals(management)
                && !other.newest.origin().managementUid().equals(management);
        return !leftHere && other.begin().isAfter(end());
    }

    private Instant begin() {
        return backups.stream().findFirst().map(BackupName::time).orElse(newest.takenAt());
    }

    private Instant end() {
        return latest().map(BackupName::time).orElse(newest.takenAt());
    }
}
