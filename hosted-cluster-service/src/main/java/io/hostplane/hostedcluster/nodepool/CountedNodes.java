package io.hostplane.hostedcluster.nodepool;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.PoolNodes;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * The nodes of a pool, as guest-config-service has counted them.
 *
 * @param counts empty if the cluster's flavour has no such count
 */
record CountedNodes(Optional<List<PoolNodes.Count>> counts) {
    boolean areCounted() {
        return counts.isPresent();
    }

    int all() {
        return ready() + unready();
    }

    int ready() {
        return sum(PoolNodes.Count::ready);
    }

    int withoutNetwork() {
        return sum(PoolNodes.Count::withoutNetwork);
    }

    int notOn(String version) {
        return sum(it ->
                it.kubeletVersion().replaceFirst("[-+].*", "").equals("v" + version) ? 0 : it.ready() + it.unready());
    }

    Optional<List<NodePoolStatus.NodeVersion>> versions() {
        return counts.map(all -> all.stream()
                .map(count -> new NodePoolStatus.NodeVersion(
                        count.kubeletVersion().replaceFirst("^v", ""),
                        count.kubeletVersion(),
                        count.ready(),
                        count.unready()))
                .toList());
    }

    /** Returns the condition {@code Ready} of a pool whose machines the user boots, without Cluster API. */
    Verdict readyWithoutClusterApi(PoolInput input) {
        if (!areCounted()) {
            return Verdict.unknown(
                    PoolConditions.READY,
                    "This platform makes no machines, and the nodes of an OpenShift cluster are not counted.");
        }
        int ready = ready();
        int wanted = Math.max(all(), requireNonNullElse(input.spec().replicas(), 1));
        String message = "%d of %d nodes are ready.".formatted(ready, wanted);
        if (ready == wanted) {
            return Verdict.neutral(PoolConditions.READY, true, Reasons.AS_EXPECTED, message);
        }
        if (unready() == 0) {
            message += " Boot a machine with the output of 'hostplane user-data %s'.".formatted(input.name());
        }
        return Verdict.neutral(PoolConditions.READY, false, Reasons.WAITING_FOR_AVAILABLE, message);
    }

    Verdict healthy() {
        int unready = unready();
        int all = all();
        if (all == 0) {
            return Verdict.neutral(PoolConditions.ALL_NODES_HEALTHY, false, Reasons.NOT_FOUND, "No node has joined.");
        }
        int withoutNetwork = withoutNetwork();
        if (withoutNetwork > 0) {
            return Verdict.neutral(
                    PoolConditions.ALL_NODES_HEALTHY,
                    false,
                    Reasons.NO_NETWORK_PLUGIN,
                    "%d of %d nodes are not ready, because the guest has no network plugin (CNI) running on them. Install one."
                            .formatted(withoutNetwork, all));
        }
        return Verdict.neutral(
                PoolConditions.ALL_NODES_HEALTHY,
                unready == 0,
                unready == 0 ? Reasons.AS_EXPECTED : "NodeConditionsFailed",
                unready == 0
                        ? "All are healthy."
                        : "%d of %d are not ready. A node needs a network plugin to be.".formatted(unready, all));
    }

    private int unready() {
        return sum(PoolNodes.Count::unready);
    }

    private int sum(ToIntFunction<PoolNodes.Count> part) {
        return counts.orElse(List.of()).stream().mapToInt(part).sum();
    }
}
