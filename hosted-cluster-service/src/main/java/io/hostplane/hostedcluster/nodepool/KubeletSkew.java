package io.hostplane.hostedcluster.nodepool;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.PoolConditions;
import io.hostplane.api.contract.PoolNodes;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.cluster.release.PoolReleases;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntPredicate;

/**
 * Checks the kubelet versions that nodes report against Kubernetes' version skew policy.
 *
 * @param controlPlane the version that the control plane runs now
 * @param wanted the version to advise, which the control plane supports
 */
record KubeletSkew(List<PoolNodes.Count> nodes, KubernetesVersion controlPlane, String wanted) {
    private static final int NAMED = 5;

    Optional<Problem> problem() {
        StringJoiner message = new StringJoiner(" ");
        running(behind -> behind < 0)
                .ifPresent(found -> message.add(
                        "%s, a later minor version than the control plane's %s. Downgrade to kubelet v%s, or upgrade the HostedCluster."
                                .formatted(found, controlPlane, wanted)));
        running(behind -> behind > PoolReleases.MAX_SKEW)
                .ifPresent(found -> message.add(
                        "%s, more than %d minor versions behind the control plane's %s. Upgrade to kubelet v%s."
                                .formatted(found, PoolReleases.MAX_SKEW, controlPlane, wanted)));
        return message.length() == 0
                ? Optional.empty()
                : Optional.of(new Problem(PoolConditions.UNSUPPORTED_KUBELET, message.toString()));
    }

    /** Describes the nodes whose lag in minor versions passes the test. Nodes are untrusted, so only parsed versions are quoted. */
    private Optional<String> running(IntPredicate behind) {
        List<PoolNodes.Count> found = nodes.stream()
                .filter(count -> version(count)
                        .filter(kubelet -> behind.test(minorsBehind(kubelet)))
                        .isPresent())
                .toList();
        int count = found.stream().mapToInt(it -> it.ready() + it.unready()).sum();
        String versions = found.stream()
                .flatMap(it -> version(it).stream())
                .distinct()
                .limit(NAMED)
                .map(KubernetesVersion::toString)
                .collect(joining(", "));
        return count == 0
                ? Optional.empty()
                : Optional.of((count == 1 ? "1 node runs" : count + " nodes run") + " kubelet " + versions);
    }

    private int minorsBehind(KubernetesVersion kubelet) {
        return controlPlane.minorsAheadOf(kubelet);
    }

    /** Ignores the suffix that a distribution adds to the version. */
    private static Optional<KubernetesVersion> version(PoolNodes.Count count) {
        return KubernetesVersion.parse(count.kubeletVersion().replaceFirst("[-+].*", ""));
    }
}
