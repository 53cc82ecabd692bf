package io.hostplane.hostedcluster.fleet;

import io.hostplane.common.Checks;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Dedicated request-serving nodes.
 *
 * @param enabled Whether a cluster that asks for dedicated request-serving nodes gets a pair of them. The chart sets this from requestServing.enabled, and grants the permissions that it needs.
 * @param placeholderImage The image of the placeholder pods, which make the autoscaler add nodes and hold spare ones.
 * @param scaleDownDelay The minimum age at which a node is removed because its size no longer matches its cluster's.
 */
@ConfigurationProperties(prefix = "hostplane.request-serving", ignoreUnknownFields = false)
public record RequestServingProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("registry.k8s.io/pause:3.10") String placeholderImage,
        @DefaultValue("5m") Duration scaleDownDelay) {
    public RequestServingProperties {
        Checks.require(
                placeholderImage.matches("\\S+"), "hostplane.request-serving.placeholder-image must name an image.");
        Checks.requireAtLeast(Duration.ZERO, scaleDownDelay, "hostplane.request-serving.scale-down-delay");
    }
}
