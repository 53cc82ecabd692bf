package io.hostplane.client.operation;

import io.hostplane.api.Operation;
import io.hostplane.client.ClientException;
import io.hostplane.client.Confirmation;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;

/**
 * Creates a deleted cluster again from a backup, or replaces the data of an existing cluster with a backup.
 *
 * @param backup a backup's name or {@code latest}; if it is empty, a deleted cluster gets the latest and an existing one is refused
 */
public record RestoreRequest(String backup, Confirmation confirmation) implements ClusterRequest {
    @Override
    public Outcome run(Management management, Management.Name cluster, WaitPolicy wait) {
        if (management
                .one(ApiReader.HYPERSHIFT, cluster.namespace(), "hostedclusters", cluster.name())
                .exists()) {
            return replaceData(TargetCluster.find(management, cluster), wait);
        }
        return recreate(management, cluster, wait);
    }

    private Outcome recreate(Management management, Management.Name cluster, WaitPolicy wait) {
        StoredBackups.Saved saved =
                new StoredBackups(management, cluster).read(backup.isEmpty() ? Operation.LATEST : backup);
        boolean hasNamespace = management
                .one(ApiReader.CORE, "", "namespaces", cluster.namespace())
                .exists();
        if (hasNamespace && saved.ofEarlierNamespace()) {
            confirmation.require(
                    cluster.name(),
                    () ->
                            "Backup %s was taken in an earlier namespace %s. Whoever has that namespace now gets the cluster, its data and its Secrets."
                                    .formatted(saved.name(), cluster.namespace()),
                    "Nothing was restored.");
        }
        String request = saved.name() + Operation.REMARK + OperationRequest.newValue();
        new Recreation(management, cluster, saved).create(request, hasNamespace);
        return new OperationFollower(TargetCluster.find(management, cluster), wait)
                .follow(Operation.RESTORE.title(), now -> OperationFollower.reply(now, Operation.RESTORE, request));
    }

    private Outcome replaceData(TargetCluster target, WaitPolicy wait) {
        if (backup.isEmpty()) {
            throw new ClientException(
                    "HostedCluster %s exists, so say with --from which backup is to replace its data: a name from 'hostplane backup %1$s --list', or latest."
                            .formatted(target.cluster().key()));
        }
        confirmation.require(
                target.cluster().name(),
                () ->
                        "This stops HostedCluster %s on %s, and puts it back to %s. What was written since is then gone from it."
                                .formatted(
                                        target.cluster().key(),
                                        target.management().url(),
                                        backup.equals(Operation.LATEST) ? "its newest backup" : "the backup " + backup),
                "Nothing was restored.");
        return new OperationFollower(target, wait)
                .request(Operation.RESTORE, backup + Operation.REMARK + OperationRequest.newValue());
    }
}
