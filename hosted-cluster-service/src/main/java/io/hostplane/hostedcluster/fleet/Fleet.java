package io.hostplane.hostedcluster.fleet;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import org.springframework.stereotype.Component;

/** All clusters and pools, as the leader's caches have them. One that cannot be read has no spec. */
@Component
public final class Fleet {
    private final SharedCache<HostedCluster> clusters = new SharedCache<>();
    private final SharedCache<NodePool> pools = new SharedCache<>();
    private final PassNotes<NodePool, Integer> wantedMachines = new PassNotes<>(pools);

    public SharedCache<HostedCluster> clusters() {
        return clusters;
    }

    public SharedCache<NodePool> pools() {
        return pools;
    }

    /** How many Cluster API is asked for, which an autoscaler may have decided. */
    public PassNotes<NodePool, Integer> wantedMachines() {
        return wantedMachines;
    }
}
