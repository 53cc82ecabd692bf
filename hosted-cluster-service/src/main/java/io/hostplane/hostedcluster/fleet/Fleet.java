package io.hostplane.hostedcluster.fleet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Shards;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.Shard;
import org.springframework.stereotype.Component;

/** All clusters and pools, as the leader's caches have them. One that cannot be read has no spec. */
@Component
public final class Fleet {
    /** The names of the two controllers. */
    public static final String CLUSTERS = Shards.CLUSTER_CONTROLLER;

    public static final String POOLS = "node-pool";

    private final Shard shard;
    private final SharedCache<HostedCluster> clusters = new SharedCache<>();
    private final SharedCache<NodePool> pools = new SharedCache<>();
    private final ReconcileNotes<NodePool, Integer> wantedMachines = new ReconcileNotes<>(pools);

    Fleet(Shard shard) {
        this.shard = shard;
    }

    /** Every shard sees the whole fleet. Each reports on its own part, so that no sum counts twice. */
    public boolean isInThisShard(HasMetadata resource) {
        return shard.holds(resource, resource instanceof NodePool ? POOLS : CLUSTERS);
    }

    public SharedCache<HostedCluster> clusters() {
        return clusters;
    }

    public SharedCache<NodePool> pools() {
        return pools;
    }

    /** How many Cluster API is asked for, which an autoscaler may have decided. */
    public ReconcileNotes<NodePool, Integer> wantedMachines() {
        return wantedMachines;
    }
}
