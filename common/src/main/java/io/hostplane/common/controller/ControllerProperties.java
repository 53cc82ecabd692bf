package io.hostplane.common.controller;

import io.hostplane.common.Checks;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How controllers run.
 *
 * @param workers How many resources each controller reconciles at once. Those that have no status yet get as many workers of their own.
 * @param longestRetryDelay The pause before a failed reconcile is repeated doubles up to this.
 */
@ConfigurationProperties(prefix = "hostplane.controller", ignoreUnknownFields = false)
public record ControllerProperties(
        @DefaultValue("8") int workers, @DefaultValue("30s") Duration longestRetryDelay) {
    public ControllerProperties {
        Checks.require(workers >= 1, "hostplane.controller.workers must be 1 or more.");
        Checks.requireAtLeast(Duration.ofSeconds(1), longestRetryDelay, "hostplane.controller.longest-retry-delay");
    }
}
