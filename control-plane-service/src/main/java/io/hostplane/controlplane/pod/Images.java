package io.hostplane.controlplane.pod;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.spec.AllowedRepositories;
import io.hostplane.common.spec.KubernetesRelease;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.configuration.Additions;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Finds each program's image. They lie beside the release's, so one mirror serves all.
 *
 * @param provenRelease the last that every component ran, or else the release. etcd follows this one: it cannot go back
 *     a minor version, so it must not move for a release that may yet be taken back.
 */
record Images(
        String release,
        String provenRelease,
        KubernetesVersion version,
        ControlPlaneOptions options,
        GuestConfiguration configuration,
        PodRuntimeProperties properties) {
    /** kubeadm's choices, from the Kubernetes minor version at which each begins. */
    private static final NavigableMap<Integer, String> ETCD = new TreeMap<>(Map.of(0, "3.5.24-0", 34, "3.6.5-0"));

    /** Throws a {@link Problem} for an image that the cluster chose, and may not. */
    String of(String program) {
        return configuration
                .additionsTo(program)
                .image()
                .map(image -> allowed(image, Additions.field(program) + ".image"))
                .orElseGet(() -> usual(program));
    }

    private String usual(String program) {
        return switch (program) {
            case Component.API_SERVER -> allowed(release, "spec.release.image");
            case Component.ETCD -> Optional.ofNullable(properties.etcdImage()).orElseGet(this::etcd);
            case Component.KONNECTIVITY ->
                options.konnectivityImage()
                        .map(image -> allowed(image, "the annotation " + ControlPlaneOptions.KONNECTIVITY_IMAGE))
                        .or(() -> Optional.ofNullable(properties.konnectivityServerImage()))
                        .orElseGet(() -> allowed(
                                KubernetesRelease.of(release).konnectivity("proxy-server"), "spec.release.image"));
            default -> allowed(KubernetesRelease.of(release).beside(program + ":" + version), "spec.release.image");
        };
    }

    /** No image has a shell. All but one have their program on the PATH. */
    static String command(String program) {
        return program.equals(Component.KONNECTIVITY) ? "/proxy-server" : program;
    }

    private String etcd() {
        KubernetesRelease proven = KubernetesRelease.of(provenRelease);
        String image = proven.beside(
                "etcd:" + ETCD.floorEntry(proven.version().minor()).getValue());
        // A cluster must be able to leave a repository that is no longer allowed.
        return provenRelease.equals(release) ? allowed(image, "spec.release.image") : image;
    }

    private String allowed(String image, String origin) {
        return new AllowedRepositories(properties.allowedRepositories()).require(image, origin);
    }
}
