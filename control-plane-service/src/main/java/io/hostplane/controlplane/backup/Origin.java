package io.hostplane.controlplane.backup;

import io.hostplane.api.v1beta1.Endpoint;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Whose a backup is, and what brings its cluster back once that is deleted. Its JSON is part of the stored format.
 *
 * @param formatVersion 0 for a backup that has none of this
 * @param managementUid the UID of the management cluster's namespace {@code kube-system}
 * @param namespaceUid the UID of the HostedCluster's namespace
 * @param address where kubeconfigs and workers find the API server
 * @param requests the requests that the cluster has accepted, as its history has them
 * @param objects the JSON of the HostedCluster, its NodePools, and the Secrets and ConfigMaps that they name
 * @param omitted the kinds and names of the objects that were too large
 */
public record Origin(
        int formatVersion,
        String managementUid,
        String namespaceUid,
        String clusterID,
        Endpoint address,
        Map<String, List<String>> requests,
        List<String> objects,
        List<String> omitted) {
    public static final int FORMAT_VERSION = 1;
    public static final Endpoint NO_ADDRESS = new Endpoint("", 0);
    public static final Origin UNKNOWN = new Origin(0, "", "", "", NO_ADDRESS, Map.of(), List.of(), List.of());

    public static Optional<Endpoint> known(Endpoint address) {
        return Optional.of(address).filter(it -> !it.equals(NO_ADDRESS));
    }

    /** Leaves the Secrets out. */
    @Override
    public String toString() {
        return "Cluster " + clusterID;
    }
}
