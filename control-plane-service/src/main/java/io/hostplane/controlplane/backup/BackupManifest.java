package io.hostplane.controlplane.backup;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The metadata at the start of a backup. Its JSON is part of the stored format.
 *
 * @param identity tells the cluster from others of the same name. A cluster that is restored from the backup takes it over.
 * @param release the image that its API server ran
 * @param secrets see {@link SavedKeys}
 */
public record BackupManifest(
        String identity,
        Instant takenAt,
        String release,
        List<String> serviceNetwork,
        long revision,
        Map<String, Map<String, String>> secrets,
        Origin origin) {

    public BackupManifest at(Instant time, long etcdRevision) {
        return new BackupManifest(identity, time, release, serviceNetwork, etcdRevision, secrets, origin);
    }

    @Override
    public String toString() {
        return "The backup of " + takenAt;
    }
}
