package io.hostplane.hostedcluster.flavour.openshift.release;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.cluster.release.OpenShiftVersion;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides which OpenShift versions a cluster may start on, and move to. */
public final class ReleaseRules {
    private static final OpenShiftVersion OLDEST = OpenShiftVersion.of("4.14");
    private static final OpenShiftVersion NEWEST = OpenShiftVersion.of("5.1");
    private static final OpenShiftVersion LAST_WITH_SDN = OpenShiftVersion.of("4.10");
    private static final String SKIP_VALIDATION = Metadata.GROUP + "/skip-release-image-validation";
    private static final String FORCE_UPGRADE = Metadata.GROUP + "/force-upgrade-to";

    private ReleaseRules() {}

    /** Returns the supported minor versions, newest first. */
    public static List<String> supported() {
        return Stream.of(5, 4)
                .flatMap(major -> IntStream.iterate(
                                OpenShiftVersion.FIRST_STEP_OF_5, minor -> minor >= 0, minor -> minor - 1)
                        .mapToObj(minor -> major + "." + minor))
                .filter(version -> inWindow(version).isPresent())
                .toList();
    }

    /** Returns the control plane's release, which may differ from the workers'. */
    static String image(HostedCluster cluster) {
        return Objects.requireNonNullElse(
                        cluster.getSpec().controlPlaneRelease(),
                        cluster.getSpec().release())
                .image();
    }

    /** Returns the field that names {@link #image}. */
    static String field(HostedCluster cluster) {
        return image(cluster).equals(cluster.getSpec().release().image())
                ? "spec.release.image"
                : "spec.controlPlaneRelease.image";
    }

    static void requireSupported(HostedCluster cluster, String version) {
        if (Metadata.annotation(cluster, SKIP_VALIDATION).isPresent()) {
            return;
        }
        OpenShiftVersion wanted = inWindow(version)
                .orElseThrow(() -> invalid(cluster, version, "Choose one from %s to %s.".formatted(OLDEST, NEWEST)));
        Optional<OpenShiftVersion> current = current(cluster);
        if (current.filter(it -> it.step() > wanted.step()).isPresent()) {
            throw invalid(
                    cluster,
                    version,
                    "The cluster runs %s, and cannot go back a minor version.".formatted(current.get()));
        }
        if (cluster.getSpec().networking().networkType() != Networking.NetworkType.OPENSHIFT_SDN) {
            return;
        }
        if (current.filter(it -> it.step() < wanted.step()).isPresent()) {
            throw invalid(
                    cluster,
                    version,
                    "The cluster runs %s with OpenShiftSDN, which cannot move to another minor version."
                            .formatted(current.get()));
        }
        if (current.isEmpty()
                && wanted.step() > LAST_WITH_SDN.step()
                && cluster.getSpec().platform().type() != PlatformType.POWER_VS) {
            throw invalid(
                    cluster,
                    version,
                    "OpenShiftSDN ended with %s: set spec.networking.networkType to OVNKubernetes."
                            .formatted(LAST_WITH_SDN));
        }
    }

    static void requireSupported(NodePool pool, HostedCluster cluster, String version) {
        if (Metadata.annotation(cluster, SKIP_VALIDATION).isPresent()) {
            return;
        }
        OpenShiftVersion wanted = inWindow(version)
                .orElseThrow(() -> new Problem(
                        Reasons.INVALID_IMAGE,
                        "spec.release.image is OpenShift %s. Choose one from %s to %s."
                                .formatted(version, OLDEST, NEWEST)));
        Optional.ofNullable(pool.getStatus())
                .map(NodePoolStatus::version)
                .flatMap(OpenShiftVersion::parse)
                .filter(current -> current.step() > wanted.step())
                .ifPresent(current -> {
                    throw new Problem(
                            Reasons.INVALID_IMAGE,
                            "spec.release.image is OpenShift %s. The pool runs %s, and cannot go back a minor version: create another pool."
                                    .formatted(version, current));
                });
    }

    private static Optional<OpenShiftVersion> inWindow(String version) {
        return OpenShiftVersion.parse(version).filter(it -> it.step() >= OLDEST.step() && it.step() <= NEWEST.step());
    }

    /** Throws a {@link Problem} if the cluster reports that it cannot take another minor version. A patch release is always allowed. */
    static void requireUpgradeable(HostedCluster cluster, String version) {
        Optional<Condition> refusal = Condition.find(cluster.status().conditions(), ConditionTypes.VERSION_UPGRADEABLE)
                .filter(it -> !it.holds());
        boolean otherMinor = current(cluster)
                .filter(it -> !OpenShiftVersion.parse(version)
                        .map(OpenShiftVersion::step)
                        .equals(Optional.of(it.step())))
                .isPresent();
        String image = cluster.getSpec().release().image();
        boolean forced = cluster.getSpec().controlPlaneRelease() != null
                || Metadata.annotation(cluster, FORCE_UPGRADE)
                        .map(String::strip)
                        .equals(Optional.of(image));
        if (refusal.isPresent() && otherMinor && !forced) {
            throw new Problem(
                    Reasons.BLOCKED,
                    "The upgrade to %s waits, since %s is %s: %s To upgrade anyway, annotate the cluster with %s: %s"
                            .formatted(
                                    version,
                                    refusal.get().type(),
                                    refusal.get().status(),
                                    refusal.get().message(),
                                    FORCE_UPGRADE,
                                    image));
        }
    }

    /** Returns the last version that was accepted. */
    private static Optional<OpenShiftVersion> current(HostedCluster cluster) {
        return Optional.ofNullable(cluster.status().version())
                .map(status -> status.desired().version())
                .flatMap(OpenShiftVersion::parse);
    }

    private static Problem invalid(HostedCluster cluster, String version, String advice) {
        return new Problem(Reasons.INVALID_IMAGE, "%s is OpenShift %s. %s".formatted(field(cluster), version, advice));
    }
}
