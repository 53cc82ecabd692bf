package io.hostplane.hostedcluster.nodepool.machine;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.Map;
import java.util.Optional;

/**
 * How many machines a pool's MachineDeployment or MachineSet is given.
 *
 * @param min the autoscaler's lower bound. Both are 0 when it is to leave the pool alone.
 */
record Scale(int replicas, int min, int max) {
    private static final String BOUND = ClusterApi.GROUP + "/cluster-api-autoscaler-node-group-%s-size";

    /**
     * The autoscaler owns the replicas within its bounds, so the stored number is used.
     *
     * @param fromZero whether the autoscaler can tell a machine's size without a node to look at
     */
    static Scale of(NodePoolSpec spec, Optional<? extends ExternalResource> live, boolean fromZero) {
        NodePoolSpec.AutoScaling bounds = spec.autoScaling();
        if (bounds == null) {
            return new Scale(requireNonNullElse(spec.replicas(), 0), 0, 0);
        }
        int min = Math.max(bounds.min(), fromZero ? 0 : 1);
        int found = live.map(it -> it.spec().path("replicas").asInt()).orElse(0);
        return new Scale(Math.min(Math.max(found, min), bounds.max()), min, bounds.max());
    }

    Map<String, String> annotations() {
        return Map.of(BOUND.formatted("min"), String.valueOf(min), BOUND.formatted("max"), String.valueOf(max));
    }
}
