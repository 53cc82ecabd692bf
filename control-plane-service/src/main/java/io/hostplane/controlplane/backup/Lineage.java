package io.hostplane.controlplane.backup;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The backups of one cluster, and of those that were restored from it. They share an identity, which another cluster of the same name does not have.
 *
 * @param backups oldest first
 * @param manifests the newest manifest of each of its series
 * @param grantedTo the UIDs of the namespaces that an administrator has given it to
 */
public record Lineage(
        String identity, List<BackupName> backups, List<BackupManifest> manifests, Set<String> grantedTo) {
    public Optional<BackupName> latest() {
        return backups.stream().filter(name -> !name.replaced()).reduce((earlier, later) -> later);
    }

    public BackupManifest newest() {
        return Collections.max(manifests, Comparator.comparing(BackupManifest::takenAt));
    }

    /** Returns the last cluster ID that the lineage has had. A backup that has no origin has the ID as its identity. */
    public String clusterId() {
        return Optional.of(newest().origin().clusterID())
                .filter(id -> !id.isEmpty())
                .orElse(identity);
    }

    /** An earlier namespace of the same name may have been another tenant's. Nothing that a tenant can learn or write opens its backups. */
    public boolean isOpenTo(Optional<Namespace> namespace) {
        return namespace
                .filter(it -> ranIn(it) || grantedTo.contains(it.getMetadata().getUid()))
                .isPresent();
    }

    private boolean ranIn(Namespace namespace) {
        ObjectMeta metadata = namespace.getMetadata();
        return manifests.stream()
                .anyMatch(manifest -> manifest.origin().equals(Origin.UNKNOWN)
                        ? manifest.takenAt().isAfter(Instant.parse(metadata.getCreationTimestamp()))
                        : manifest.origin().namespaceUid().equals(metadata.getUid()));
    }
}
