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
 * @param allowedRepositories The registries, or paths in them, that a cluster's spec and annotations may take images from. The value any allows all of them.
 * @param etcdImage The image of every managed etcd, unless a cluster names its own. By default Hostplane takes the etcd version that it lists for the cluster's Kubernetes version, from the repository of the release image. A cluster moves to a newer version only when it is upgraded.
 * @param konnectivityServerImage The image of every konnectivity server, unless a cluster names its own. By default it comes from the repository of the release image.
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
