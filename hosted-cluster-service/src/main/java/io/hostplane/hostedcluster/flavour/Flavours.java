package io.hostplane.hostedcluster.flavour;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Flavour;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The one place where a cluster's flavour is picked. */
@Component
public final class Flavours {

    private final List<ClusterFlavour> clusters;
    private final List<PoolFlavour> pools;

    Flavours(List<ClusterFlavour> clusters, List<PoolFlavour> pools) {
        this.clusters = clusters;
        this.pools = pools;
    }

    public ClusterFlavour of(HostedCluster cluster) {
        return pick(clusters, ClusterFlavour::flavour, Flavour.of(cluster));
    }

    public PoolFlavour ofPoolsIn(HostedCluster cluster) {
        return pick(pools, PoolFlavour::flavour, Flavour.of(cluster));
    }

    /** Picks by the pool's own release, for a pool whose cluster may not exist yet. */
    public PoolFlavour of(NodePool pool) {
        return pick(
                pools,
                PoolFlavour::flavour,
                Flavour.ofImage(pool.getSpec().release().image()));
    }

    /** Returns the flavours that a cluster may have had. An unreadable cluster has no spec, so it may have had any. */
    public List<ClusterFlavour> possibleFor(HostedCluster cluster) {
        return cluster.getSpec() == null ? clusters : List.of(of(cluster));
    }

    /** Joins what each flavour needs of the HostedCluster controller. */
    public <T> List<T> forClusters(Function<ClusterFlavour, Collection<T>> part) {
        return clusters.stream().map(part).flatMap(Collection::stream).toList();
    }

    /** Joins what each flavour needs of the NodePool controller. */
    public <T> List<T> forPools(Function<PoolFlavour, Collection<T>> part) {
        return pools.stream().map(part).flatMap(Collection::stream).toList();
    }

    private static <T> T pick(List<T> beans, Function<T, Flavour> flavourOf, Flavour wanted) {
        return beans.stream()
                .filter(bean -> flavourOf.apply(bean) == wanted)
                .findFirst()
                .orElseThrow();
    }
}
