package io.hostplane.hostedcluster.fleet;

import io.hostplane.common.Checks;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The shared router.
 *
 * @param enabled Whether to run the shared router. The chart sets this from sharedIngress.enabled, and grants the permissions that it needs.
 * @param image The router's HAProxy image. Workers of OpenShift clusters behind the router run it too, and need HAProxy 2.9 or later.
 * @param replicas The number of router pods.
 * @param serviceType The type of the router's Service: load-balancer or node-port.
 */
@ConfigurationProperties(prefix = "hostplane.shared-ingress", ignoreUnknownFields = false)
public record SharedIngressProperties(
        @DefaultValue("false") boolean enabled,
        @DefaultValue("docker.io/library/haproxy:3.2") String image,
        @DefaultValue("2") int replicas,
        @DefaultValue("load-balancer") ServiceType serviceType) {
    /** The Service types that the router can have. */
    public enum ServiceType {
        LOAD_BALANCER,
        NODE_PORT
    }

    public SharedIngressProperties {
        Checks.require(image.matches("\\S+"), "hostplane.shared-ingress.image must name an image.");
        Checks.require(replicas >= 1, "hostplane.shared-ingress.replicas must be 1 or more.");
    }
}
