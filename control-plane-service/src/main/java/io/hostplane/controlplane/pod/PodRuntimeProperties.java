package io.hostplane.controlplane.pod;

import io.hostplane.common.Checks;
import io.hostplane.common.spec.AllowedRepositories;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How control planes run as pods.
 *
 * @param allowedRepositories The registries, or paths in them, that a cluster's spec and annotations may take images from. Empty allows all.
 * @param etcdImage The image of every etcd. By default the version that kubeadm pairs with the release, from beside the release's image.
 * @param konnectivityServerImage The image of every konnectivity server, unless a cluster's annotation names one. By default from beside the release's image.
 * @param spread Whether a highly available cluster's replicas merely prefer separate nodes and zones, or stay Pending without them.
 */
@ConfigurationProperties(prefix = "hostplane.pods", ignoreUnknownFields = false)
public record PodRuntimeProperties(
        @DefaultValue List<String> allowedRepositories,
        @Nullable String etcdImage,
        @Nullable String konnectivityServerImage,
        @DefaultValue("preferred") Spread spread) {

    /** How strictly replicas are kept apart. */
    public enum Spread {
        PREFERRED,
        REQUIRED
    }

    public PodRuntimeProperties {
        allowedRepositories = new AllowedRepositories(allowedRepositories).prefixes();
        Checks.require(
                allowedRepositories.stream()
                        .allMatch(entry -> entry.matches("[-\\w.:/\\[\\]]+") && !entry.contains("://")),
                "Each of hostplane.pods.allowed-repositories must be a registry or a path in one, such as registry.example/kubernetes, with no wildcard.");
        Checks.require(
                Stream.of(etcdImage, konnectivityServerImage).allMatch(image -> image == null || image.matches("\\S+")),
                "hostplane.pods.etcd-image and konnectivity-server-image must each name an image, or be unset.");
    }
}
