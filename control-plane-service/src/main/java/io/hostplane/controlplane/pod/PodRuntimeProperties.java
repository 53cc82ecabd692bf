package io.hostplane.controlplane.pod;

import io.hostplane.common.Checks;
import io.hostplane.common.tenant.AllowedRepositories;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.KonnectivityServer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How control planes run as pods.
 *
 * @param allowedRepositories The registries, or paths in them, that a cluster's spec and annotations may take images from. The entry any allows all.
 * @param etcdImage The image of every etcd. By default the version that kubeadm pairs with the release, from beside the release's image.
 * @param konnectivityServerImage The image of every konnectivity server, unless a cluster's annotation names one. By default from beside the release's image.
 * @param spread Whether a highly available cluster's replicas merely prefer separate nodes and zones, or stay Pending without them.
 * @param loadBalancersKeepClientAddress Whether the management cluster's load balancers pass packets on with the client's address. allowedCIDRBlocks then closes the node port behind a load balancer too.
 */
@ConfigurationProperties(prefix = "hostplane.pods", ignoreUnknownFields = false)
public record PodRuntimeProperties(
        @DefaultValue(AllowedRepositories.DEFAULT) List<String> allowedRepositories,
        @Nullable String etcdImage,
        @Nullable String konnectivityServerImage,
        @DefaultValue("preferred") Spread spread,
        @DefaultValue("false") boolean loadBalancersKeepClientAddress) {

    /** How strictly replicas are kept apart. */
    public enum Spread {
        PREFERRED,
        REQUIRED
    }

    public PodRuntimeProperties {
        allowedRepositories = AllowedRepositories.ofProperty(allowedRepositories, "hostplane.pods.allowed-repositories")
                .prefixes();
        Checks.require(
                Stream.of(etcdImage, konnectivityServerImage).allMatch(image -> image == null || image.matches("\\S+")),
                "hostplane.pods.etcd-image and konnectivity-server-image must each name an image, or be unset.");
    }

    /** The image that the administrator has set for a component of every cluster. */
    Optional<String> imageOf(String component) {
        return Optional.ofNullable(
                switch (component) {
                    case Component.ETCD -> etcdImage;
                    case KonnectivityServer.NAME -> konnectivityServerImage;
                    default -> null;
                });
    }
}
