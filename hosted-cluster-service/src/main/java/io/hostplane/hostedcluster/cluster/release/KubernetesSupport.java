package io.hostplane.hostedcluster.cluster.release;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.KubernetesMinor;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Checks a Kubernetes version against the table of those that Hostplane knows. */
public final class KubernetesSupport {
    private KubernetesSupport() {}

    /** Throws a {@link Problem} if a new cluster's version is older than the table. A cluster that has run, or is restored, may have it. */
    public static void require(HostedCluster cluster, KubernetesVersion version, BooleanSupplier controlPlaneHasRun) {
        if (KubernetesMinor.isBelowTable(version)
                && !cluster.hasRun()
                && Operation.RESTORE.requestIn(cluster).isEmpty()
                && !controlPlaneHasRun.getAsBoolean()) {
            throw new Problem(
                    Reasons.INVALID_IMAGE,
                    "spec.release.image is %s, and a new cluster needs Kubernetes %s or later. Choose a version such as %s."
                            .formatted(version, KubernetesMinor.OLDEST, KubernetesMinor.DEFAULT_VERSION));
        }
    }

    /** The condition of a version that runs although it is outside the table. */
    public static Optional<Verdict> untested(KubernetesVersion version) {
        if (KubernetesMinor.isBelowTable(version)) {
            return untested("Kubernetes %s is no longer tested with Hostplane. Upgrade the cluster to %s or later."
                    .formatted(version, KubernetesMinor.OLDEST));
        }
        return KubernetesMinor.isAboveTable(version)
                ? untested(
                        "Kubernetes %s is untested: this release of Hostplane knows versions up to %s, whose etcd, add-ons and flags the cluster gets. Upgrade Hostplane."
                                .formatted(version, KubernetesMinor.NEWEST))
                : Optional.empty();
    }

    private static Optional<Verdict> untested(String message) {
        return Optional.of(
                Verdict.neutral(ConditionTypes.VALID_RELEASE_IMAGE, true, Reasons.UNTESTED_VERSION, message));
    }
}
