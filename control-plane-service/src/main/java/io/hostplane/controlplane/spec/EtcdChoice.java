package io.hostplane.controlplane.spec;

import io.hostplane.api.value.EtcdVersion;
import java.util.Optional;

/**
 * Which etcd a cluster runs.
 *
 * @param release the release image beside which etcd's image lies, or among whose programs etcd is
 * @param version the newest that the cluster's pods have been given or have run. Without one, the release decides.
 */
public record EtcdChoice(String release, Optional<EtcdVersion> version) {
    public static EtcdChoice of(String release) {
        return new EtcdChoice(release, Optional.empty());
    }

    /** Whether moving from the earlier choice to this one is known to change etcd's minor version. */
    public boolean changesMinorOf(EtcdChoice earlier) {
        return version.flatMap(next -> earlier.version.map(now -> now.minor() != next.minor()))
                .orElse(false);
    }
}
