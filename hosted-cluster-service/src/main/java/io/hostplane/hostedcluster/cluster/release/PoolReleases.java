package io.hostplane.hostedcluster.cluster.release;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.support.registry.ReleaseImage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks a pool's release against its cluster's. */
public final class PoolReleases {
    public static final int MAX_SKEW = 3;

    /**
     * What a pool is to run.
     *
     * @param image empty for the Kubernetes flavour
     * @param operatorLabels the image labels of the cluster's control-plane operator
     */
    public record Choice(String version, Optional<ReleaseImage> image, Map<String, String> operatorLabels) {}

    private PoolReleases() {}

    public static void requireFlavourOf(HostedCluster cluster, NodePool pool) {
        String image = pool.getSpec().release().image();
        if (Flavour.ofImage(image) != Flavour.of(cluster)) {
            throw Problem.invalid("spec.release.image (%s) is not of its cluster's flavour. Use one such as %s."
                    .formatted(image, cluster.getSpec().release().image()));
        }
    }

    /** Throws a {@link Problem} unless the control plane, as it runs now, supports workers of this version. */
    public static void requireSupportedSkew(HostedCluster cluster, String version) {
        Optional<String> running = running(cluster);
        Optional<Integer> behind = running.flatMap(PoolReleases::step)
                .flatMap(ofCluster -> step(version).map(own -> ofCluster - own));
        if (behind.filter(steps -> steps < 0).isPresent()) {
            throw new Problem(
                    Reasons.UNSUPPORTED_SKEW,
                    "spec.release.image is %s, a later minor version than the control plane's %s. Upgrade the HostedCluster first."
                            .formatted(version, running.orElseThrow()));
        }
        if (behind.filter(steps -> steps > MAX_SKEW).isPresent()) {
            throw new Problem(
                    Reasons.UNSUPPORTED_SKEW,
                    "spec.release.image is %s, more than %d minor versions behind the control plane's %s. Choose a later one."
                            .formatted(version, MAX_SKEW, running.orElseThrow()));
        }
    }

    /** The version that the control plane runs now. */
    public static Optional<String> running(HostedCluster cluster) {
        return Optional.ofNullable(cluster.status().version()).map(PoolReleases::running);
    }

    /** A cluster whose first rollout waits for workers has completed no version, so the desired one counts. */
    private static String running(VersionStatus status) {
        return requireNonNullElse(status.history(), List.<VersionStatus.Update>of()).stream()
                .filter(update -> update.state() == VersionStatus.State.COMPLETED)
                .flatMap(update -> Stream.ofNullable(update.version()))
                .findFirst()
                .orElse(status.desired().version());
    }

    /** Numbers the minor versions of either flavour, so that they can be subtracted. */
    private static Optional<Integer> step(String version) {
        return OpenShiftVersion.parse(version)
                .map(OpenShiftVersion::step)
                .or(() -> KubernetesVersion.parse(version).map(it -> it.minorsAheadOf(new KubernetesVersion(0, 0, 0))));
    }
}
