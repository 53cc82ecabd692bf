package io.hostplane.hostedcluster.cluster.release;

import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides which Kubernetes versions a cluster that has run may move to. */
public final class UpgradeRules {
    /**
     * Why the spec's image is not taken up.
     *
     * @param kept the release that the control plane goes on running
     */
    public record Refusal(Problem problem, ReleaseChoice.Accepted kept) {}

    private UpgradeRules() {}

    /** An image is checked only until the control plane has it, so a pool that is created later never turns an upgrade back. */
    public static Optional<Refusal> judge(
            HostedCluster cluster, Optional<HostedControlPlane> controlPlane, List<NodePool> pools) {
        String image = cluster.getSpec().release().image();
        Optional<VersionStatus> status = Optional.ofNullable(cluster.status().version());
        String earlierImage = controlPlane
                .map(HostedControlPlane::getSpec)
                .map(HostedControlPlaneSpec::releaseImage)
                .or(() -> status.map(it -> it.desired().image()))
                .orElse(image);
        Optional<KubernetesVersion> wanted = KubernetesVersion.ofImage(image);
        Optional<KubernetesVersion> earlier = KubernetesVersion.ofImage(earlierImage);
        // A HostedCluster that was made again from its manifest has no history.
        Optional<KubernetesVersion> completed = status.flatMap(UpgradeRules::lastCompleted)
                .or(() -> controlPlane.map(it -> it.status().releaseImage()))
                .flatMap(KubernetesVersion::ofImage);
        if (image.equals(earlierImage) || wanted.isEmpty() || earlier.isEmpty() || completed.isEmpty()) {
            return Optional.empty();
        }
        return wrongStep(completed.get(), wanted.get())
                .or(() -> pools.stream()
                        .sorted(Comparator.comparing(Metadata::key))
                        .flatMap(pool -> strandedPool(pool, earlier.get(), wanted.get()))
                        .findFirst())
                .map(why -> new Refusal(
                        new Problem(
                                Reasons.REFUSED,
                                "spec.release.image is %s, %s The control plane keeps %s."
                                        .formatted(wanted.get(), why, earlier.get())),
                        new ReleaseChoice.Accepted(earlierImage, earlier.get().number(), Optional.empty())));
    }

    /** The versions that a pool's nodes run. */
    public static List<KubernetesVersion> ofNodes(NodePool pool) {
        Optional<NodePoolStatus> status = Optional.ofNullable(pool.getStatus());
        return Stream.concat(
                        status.map(NodePoolStatus::nodesInfo).stream()
                                .flatMap(nodes -> nodes.nodeVersions().stream())
                                .map(NodePoolStatus.NodeVersion::kubeletVersion),
                        status.map(NodePoolStatus::version).stream())
                // A distribution may add a suffix to its kubelet's version.
                .flatMap(text -> KubernetesVersion.parse(text.replaceFirst("[-+].*", "")).stream())
                .distinct()
                .toList();
    }

    private static Optional<String> lastCompleted(VersionStatus status) {
        return Stream.ofNullable(status.history())
                .flatMap(List::stream)
                .filter(update -> update.state() == VersionStatus.State.COMPLETED)
                .map(VersionStatus.Update::image)
                .findFirst();
    }

    private static Optional<String> wrongStep(KubernetesVersion completed, KubernetesVersion wanted) {
        if (wanted.mayFollow(completed)) {
            return Optional.empty();
        }
        String next = "v%d.%d".formatted(completed.major(), completed.minor() + 1);
        return Optional.of(
                wanted.minorsAheadOf(completed) < 0
                        ? "and a cluster that has run %s cannot go back a minor version. Choose a v%d.%d or a %s."
                                .formatted(completed, completed.major(), completed.minor(), next)
                        : "which skips a minor version after %s. Complete an upgrade to a %s first."
                                .formatted(completed, next));
    }

    /** A pool that is outside the skew policy already blocks only an upgrade that would widen the gap. */
    private static Stream<String> strandedPool(NodePool pool, KubernetesVersion earlier, KubernetesVersion wanted) {
        Stream<String> bySpec =
                KubernetesVersion.ofImage(pool.getSpec().release().image())
                        .filter(version -> excess(version, wanted) > excess(version, earlier))
                        .map(version -> stranded(pool, "spec.release.image is", version, wanted))
                        .stream();
        Stream<String> byNodes = ofNodes(pool).stream()
                .filter(version -> excess(version, wanted) > excess(version, earlier))
                .map(version -> stranded(pool, "nodes run", version, wanted));
        return Stream.concat(bySpec, byNodes);
    }

    private static String stranded(NodePool pool, String source, KubernetesVersion workers, KubernetesVersion wanted) {
        String gap = workers.minorsAheadOf(wanted) > 0
                ? "ahead of the control plane. Take that pool back first."
                : "more than %d minor versions behind. Upgrade that pool first.".formatted(PoolReleases.MAX_SKEW);
        return "which would leave %s, whose %s %s, %s".formatted(Metadata.describe(pool), source, workers, gap);
    }

    /** By how many minor versions the workers are outside the skew policy. */
    private static int excess(KubernetesVersion workers, KubernetesVersion controlPlane) {
        int behind = controlPlane.minorsAheadOf(workers);
        return behind < 0 ? -behind : Math.max(0, behind - PoolReleases.MAX_SKEW);
    }
}
