package io.hostplane.controlplane.pod;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.common.tenant.AllowedRepositories;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.ComponentDefinition;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.configuration.Additions;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.support.spec.KubernetesRelease;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds each program's image. They lie beside the release's, so one mirror serves all.
 *
 * @param asked the spec's release. An earlier release need not be allowed, so that a cluster can upgrade away from a forbidden repository.
 * @param running the images that the cluster runs already, which it may keep
 */
record Images(
        String asked,
        RolloutTarget target,
        ControlPlaneOptions options,
        GuestConfiguration configuration,
        PodRuntimeProperties properties,
        Set<String> running) {
    /** Throws a {@link Problem} for an image that the cluster chose, and may not. */
    String of(String program) {
        String image = chosen(program).orElseGet(() -> usual(program));
        if (program.equals(Component.ETCD)) {
            requireNoOlderEtcd(image);
        }
        return image;
    }

    /** See {@code ControlPlaneDeployer.etcdPath}. An upgrade never changes an image that the cluster or the administrator has named. */
    Optional<List<EtcdChoice>> etcdPath(String release) {
        Optional<EtcdVersion> present = target.etcd().version();
        if (present.isEmpty() || chosen(Component.ETCD).isPresent() || properties.etcdImage() != null) {
            return Optional.of(List.of(new EtcdChoice(release, present)));
        }
        return present.get()
                .pathTo(KubernetesRelease.of(release).minor().etcd())
                .map(path -> path.stream()
                        .map(version -> new EtcdChoice(release, Optional.of(version)))
                        .toList());
    }

    private Optional<String> chosen(String program) {
        return configuration
                .additionsTo(program)
                .image()
                .map(image -> allowed(image, Additions.field(program) + ".image"));
    }

    /** The cluster's annotation comes first, then the administrator's property, and then the image of the release. */
    private String usual(String program) {
        ComponentDefinition component = Components.named(program);
        return component
                .annotatedImage(options)
                .map(named -> allowed(named.image(), "the annotation " + named.annotation()))
                .or(() -> properties.imageOf(program))
                .orElseGet(() -> following(component.release(target), component.image(target)));
    }

    /** The program in etcd's image that restores a snapshot. From 3.6 on, only etcdutl can. */
    String etcdRestorer() {
        return of(Component.ETCD).matches(".*:v?3\\.[45]\\..*") ? "etcdctl" : "etcdutl";
    }

    private void requireNoOlderEtcd(String image) {
        target.etcd()
                .version()
                .filter(ran -> EtcdVersion.ofImage(image)
                        .filter(named -> named.minor() < ran.minor())
                        .isPresent())
                .ifPresent(ran -> {
                    throw Problem.invalid(
                            "%s is %s, but the cluster's etcd has run %s, and an older minor version does not start on its data. Name an image of 3.%d."
                                    .formatted(
                                            chosen(Component.ETCD).isPresent()
                                                    ? Additions.field(Component.ETCD) + ".image"
                                                    : "The property hostplane.pods.etcd-image",
                                            image,
                                            ran,
                                            ran.minor()));
                });
    }

    private String following(String release, String image) {
        return release.equals(asked) && !running.contains(release) ? allowed(image, "spec.release.image") : image;
    }

    private String allowed(String image, String origin) {
        return new AllowedRepositories(properties.allowedRepositories(), running::contains).require(image, origin);
    }
}
