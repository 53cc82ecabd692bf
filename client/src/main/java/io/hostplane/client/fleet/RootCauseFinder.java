package io.hostplane.client.fleet;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.value.Flavour;
import java.util.List;
import java.util.Optional;

/** Follows a symptom to its cause. */
record RootCauseFinder(ClusterSnapshot snapshot) {
    Optional<RootCause> find() {
        Unstructured cluster = snapshot.cluster();
        ServiceOutages outages = new ServiceOutages(snapshot);
        Optional<RootCause> rootCause = outages.of(
                        ClusterSnapshot.CLUSTERS, cluster.conditions().isEmpty())
                .or(() -> cluster.isDeleted()
                        ? Optional.of(new DeletionBlockers(snapshot).find())
                        : ofUndeleted(outages));
        return rootCause.map(
                found -> found.behind("HostedCluster %s is %s".formatted(cluster.key(), ClusterPhase.of(cluster))));
    }

    /** Examines a cluster that is not being deleted. Outages come first, because the last report of a service that is down is stale. */
    private Optional<RootCause> ofUndeleted(ServiceOutages outages) {
        Unstructured cluster = snapshot.cluster();
        Optional<Unstructured.State> fault = FailingConditions.ofCluster(cluster);
        boolean ours = Flavour.ofImage(cluster.text("/spec/release/image")) == Flavour.KUBERNETES;
        boolean controlPlaneIsSilent = cluster.condition(ConditionTypes.ETCD_AVAILABLE)
                .filter(state -> state.reason().equals(Reasons.STATUS_UNKNOWN))
                .isPresent();
        return fault.filter(unused -> cluster.isStuck())
                .map(this::ofCondition)
                .or(() -> ours ? outages.of(ClusterSnapshot.CONTROL_PLANES, controlPlaneIsSilent) : Optional.empty())
                .or(() -> fault.filter(Unstructured.State::isHarmful).map(this::ofCondition))
                .or(() -> cluster.when(ConditionTypes.RECONCILIATION_ACTIVE, false)
                        .map(paused -> RootCause.of(
                                link("HostedCluster", cluster, paused),
                                "spec.pausedUntil holds. " + paused.message(),
                                Remedies.resume(cluster))))
                .or(() -> ours ? outages.of(ClusterSnapshot.GUESTS, false) : Optional.empty())
                .or(() -> fault.map(this::ofCondition))
                .or(() -> ours && !snapshot.pools().isEmpty()
                        ? outages.of(ClusterSnapshot.IGNITION, false)
                        : Optional.empty())
                .or(() -> snapshot.pools().stream()
                        .filter(pool -> pool.isDeleted() || !cluster.isHibernated())
                        .flatMap(pool -> ofPool(pool).stream())
                        .findFirst())
                .or(() -> cluster.conditions().isEmpty()
                        ? Optional.of(RootCause.of(
                                "It has no status",
                                "hosted-cluster-service has not reported on it yet.",
                                outages.remedy(ClusterSnapshot.CLUSTERS)))
                        : Optional.empty());
    }

    private RootCause ofCondition(Unstructured.State fault) {
        Unstructured cluster = snapshot.cluster();
        RootCause named = RootCause.of(
                link("HostedCluster", cluster, fault), fault.message(), Remedies.ofCluster(snapshot, fault));
        Optional<Unstructured.State> below = snapshot.controlPlane().conditions().stream()
                .filter(fault::equals)
                .findFirst();
        if (below.isEmpty() && !fault.isWaiting()) {
            return named;
        }
        // OpenShift's control-plane-operator does not report why a pod is stuck, and before it runs nothing does.
        boolean anyPod = fault.isWaiting() || Flavour.ofImage(cluster.text("/spec/release/image")) == Flavour.OPENSHIFT;
        List<StuckPod> stuck = snapshot.pods().stream()
                .flatMap(pod -> StuckPod.of(pod).stream())
                .toList();
        RootCause deepest = stuck.stream()
                .filter(pod -> pod.isReportedAs(fault.reason()))
                .findFirst()
                .map(pod -> pod.rootCause(fault.message()))
                .or(() -> stuck.stream().filter(unused -> anyPod).findFirst().map(StuckPod::rootCause))
                .orElse(new RootCause(named.cause(), List.of(), named.fix()));
        return below.map(state -> deepest.behind(link("HostedControlPlane", snapshot.controlPlane(), state)))
                .orElse(deepest)
                .behind(named.chain().get(0));
    }

    private Optional<RootCause> ofPool(Unstructured pool) {
        if (pool.isDeleted()) {
            return Optional.of(new DeletionBlockers(snapshot).ofPool(pool));
        }
        return FailingConditions.ofPool(pool).map(fault -> {
            RootCause rootCause = RootCause.of(
                    link("NodePool", pool, fault),
                    "NodePool %s: %s".formatted(pool.key(), fault.message()),
                    Remedies.ofPool(snapshot, pool, fault));
            return pool.when(PoolConditions.READY, false)
                    .map(ready -> rootCause.behind(link("NodePool", pool, ready)))
                    .orElse(rootCause);
        });
    }

    static String link(String kind, Unstructured object, Unstructured.State state) {
        return "%s %s: %s".formatted(kind, object.key(), state);
    }
}
