package io.hostplane.hostedcluster.fleet;

import io.hostplane.common.Checks;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Dedicated request-serving nodes.
 *
 * @param enabled Whether clusters that ask for a pair of nodes get one. The chart sets it from requestServing.enabled, with the permissions that it takes.
 * @param placeholderImage The image of the pods that keep nodes ready, and that summon them.
 * @param scaleDownDelay How old a node must be before it is given up for being of another size than its cluster.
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
