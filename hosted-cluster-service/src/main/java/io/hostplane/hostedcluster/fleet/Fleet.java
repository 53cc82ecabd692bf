package io.hostplane.hostedcluster.fleet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Shards;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.Shard;
import org.springframework.stereotype.Component;

/** Gives every controller the leader's cached HostedClusters and NodePools. An unreadable resource has a null spec. */
@Component
public final class Fleet {
    public static final String CLUSTERS = Shards.CLUSTER_CONTROLLER;

    public static final String POOLS = "node-pool";

    private final Shard shard;
    private final SharedCache<HostedCluster> clusters = new SharedCache<>();
    private final SharedCache<NodePool> pools = new SharedCache<>();
    private final ReconcileNotes<NodePool, Integer> wantedMachines = new ReconcileNotes<>(pools);

    Fleet(Shard shard) {
        this.shard = shard;
    }

    /** Every shard caches the whole fleet, but reports only its own part, so that summed metrics count nothing twice. */
    public boolean isInThisShard(HasMetadata resource) {
        return shard.holds(resource, resource instanceof NodePool ? POOLS : CLUSTERS);
    }

    public SharedCache<HostedCluster> clusters() {
        return clusters;
    }

    public SharedCache<NodePool> pools() {
        return pools;
    }

    /** Returns the replicas of each pool's MachineDeployment or MachineSet, which an autoscaler may have set. */
    public ReconcileNotes<NodePool, Integer> wantedMachines() {
        return wantedMachines;
    }
}
