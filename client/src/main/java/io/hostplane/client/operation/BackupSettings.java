package io.hostplane.client.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Operation;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import java.util.Optional;

/** Changes when a cluster is backed up, and how many backups are kept. An empty value leaves that setting as it is. */
public record BackupSettings(Optional<String> schedule, Optional<Integer> retention) {
    /** Returns the HostedCluster as it was written. */
    public Unstructured apply(Management management, Management.Name cluster) {
        return TargetCluster.find(management, cluster).change(patch -> {
            ObjectNode annotations = patch.withObject("/metadata/annotations");
            schedule.ifPresent(cron -> annotations.put(Operation.BACKUP_SCHEDULE, cron));
            retention.ifPresent(count -> annotations.put(Operation.BACKUP_RETENTION, count.toString()));
        });
    }
}
