package io.hostplane.hostedcluster.fleet;

import io.hostplane.common.Checks;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The shared router.
 *
 * @param enabled Whether it runs. The chart sets it from sharedIngress.enabled, with the permissions that it takes.
 * @param image An image of HAProxy. The workers of OpenShift clusters behind it run it too, and those need 2.9 or later.
 * @param replicas How many pods it has.
 * @param serviceType How its Service is reached.
 */
@ConfigurationProperties(prefix = "hostplane.shared-ingress", ignoreUnknownFields = false)
public record SharedIngressProperties(
        @DefaultValue("false") boolean enabled,
        @DefaultValue("docker.io/library/haproxy:3.2") String image,
        @DefaultValue("2") int replicas,
        @DefaultValue("load-balancer") ServiceType serviceType) {
    /** As Kubernetes has them. */
    public enum ServiceType {
        LOAD_BALANCER,
        NODE_PORT
    }

    public SharedIngressProperties {
        Checks.require(image.matches("\\S+"), "hostplane.shared-ingress.image must name an image.");
        Checks.require(replicas >= 1, "hostplane.shared-ingress.replicas must be 1 or more.");
    }
}
