package io.hostplane.hostedcluster.cluster.status;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Pause;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.copy.Copies;
import io.hostplane.hostedcluster.cluster.copy.References;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conditions that each judge one part of the spec. */
public final class SpecConditions {
    private SpecConditions() {}

    public static List<Verdict> of(HostedCluster cluster, Copies copies, Instant now) {
        List<Verdict> verdicts =
                new ArrayList<>(List.of(reconciliationActive(cluster.getSpec().pausedUntil(), now), proxy(copies)));
        if (copies.isReferenced(References.ETCD_CLIENT)) {
            String type = "UnmanagedEtcdAvailable";
            verdicts.add(copies.problemWith(References.ETCD_CLIENT)
                    .map(problem -> Verdict.neutral(type, false, "UnmanagedEtcdMisconfigured", problem.message()))
                    .orElse(Verdict.neutral(
                            type, true, "UnmanagedEtcdAsExpected", "The client's Secret is complete.")));
        }
        return verdicts;
    }

    public static Verdict reconciliationActive(@Nullable String pausedUntil, Instant now) {
        String type = ConditionTypes.RECONCILIATION_ACTIVE;
        Pause pause = Pause.of(pausedUntil);
        if (pause.holdsAt(now)) {
            String end = pause.end().map(Instant::toString).orElse("spec.pausedUntil is removed");
            return Verdict.neutral(type, false, "ReconciliationPaused", "Nothing is changed until " + end + ".");
        }
        return pause.isValid()
                ? Verdict.good(type, true, "It is not paused.")
                : Verdict.neutral(
                        type,
                        true,
                        "InvalidPausedUntilValue",
                        "spec.pausedUntil has no effect. Make it true, false or an RFC 3339 time.");
    }

    private static Verdict proxy(Copies copies) {
        String type = "ValidProxyConfiguration";
        return copies.problemWith(References.PROXY_CA)
                .map(problem -> Verdict.neutral(type, false, "ProxyCABundleInvalid", problem.message()))
                .orElse(Verdict.good(
                        type,
                        true,
                        copies.isReferenced(References.PROXY_CA)
                                ? "The proxy's CAs can be read."
                                : "No CA is given for a proxy."));
    }
}
