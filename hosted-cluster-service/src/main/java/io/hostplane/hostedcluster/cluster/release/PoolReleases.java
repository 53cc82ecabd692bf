package io.hostplane.hostedcluster.cluster.release;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.support.registry.ImageRequest;
import io.hostplane.support.registry.ReleaseImage;
import io.hostplane.support.registry.Releases;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Looks a pool's release up, and holds it against its cluster's. */
@Component
public final class PoolReleases {
    public static final int MAX_SKEW = 3;

    /**
     * What a pool is to run.
     *
     * @param image empty for the Kubernetes flavour
     * @param operatorLabels of the cluster's control-plane operator
     */
    public record Choice(String version, Optional<ReleaseImage> image, Map<String, String> operatorLabels) {}

    private final ReleaseResolver clusters;
    private final Releases releases;

    PoolReleases(ReleaseResolver clusters, Releases releases) {
        this.clusters = clusters;
        this.releases = releases;
    }

    /** Empty until a registry has answered. Throws a {@link Problem} for a release that cannot be run. The pool may keep one that its Secrets name. */
    public Optional<Choice> resolve(
            NodePool pool,
            HostedCluster cluster,
            List<Secret> bootSecrets,
            Supplier<String> pullSecret,
            Runnable whenKnown) {
        String image = pool.getSpec().release().image();
        requireFlavourOf(cluster, pool);
        if (Flavour.of(cluster) == Flavour.KUBERNETES) {
            return Optional.of(new Choice(Specs.version(image).number(), Optional.empty(), Map.of()));
        }
        // The ignition server runs programs out of this image, in the management cluster.
        if (bootSecrets.stream()
                .noneMatch(token -> Secrets.text(token, "release").equals(Optional.of(image)))) {
            clusters.allowedFor(cluster).require(image, "spec.release.image");
        }
        String secret = pullSecret.get();
        ReleaseChoice ofCluster = clusters.resolve(cluster, Optional.of(secret), whenKnown, new Problems());
        if (ofCluster instanceof ReleaseChoice.Refused refused) {
            throw new Problem(
                    Reasons.BLOCKED,
                    "The HostedCluster's release must be put right first. "
                            + refused.validity().message());
        }
        Optional<ReleaseImage> release = releases.release(
                new ImageRequest(
                        image, secret, requireNonNullElse(cluster.getSpec().imageContentSources(), List.of())),
                whenKnown);
        if (release.isEmpty() || !(ofCluster instanceof ReleaseChoice.Accepted accepted)) {
            return Optional.empty();
        }
        ReleaseRules.requireSupported(pool, cluster, release.get().version());
        return Optional.of(new Choice(
                release.get().version(),
                release,
                accepted.openShift().orElseThrow().operatorLabels()));
    }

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

    /** A cluster whose first rollout waits for workers has completed nothing. */
    private static String running(VersionStatus status) {
        return requireNonNullElse(status.history(), List.<VersionStatus.Update>of()).stream()
                .filter(update -> update.state() == VersionStatus.State.COMPLETED)
                .flatMap(update -> Stream.ofNullable(update.version()))
                .findFirst()
                .orElse(status.desired().version());
    }

    private static Optional<Integer> step(String version) {
        return OpenShiftVersion.parse(version)
                .map(OpenShiftVersion::step)
                .or(() -> KubernetesVersion.parse(version).map(it -> step(it)));
    }

    /** Counts minor versions. */
    public static int step(KubernetesVersion version) {
        return version.major() * 10_000 + version.minor();
    }
}
