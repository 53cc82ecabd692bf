package io.hostplane.controlplane.backup;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a backup says of itself. Its JSON is part of the stored format.
 *
 * @param identity tells the cluster from its namesakes. A restore hands it on.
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
