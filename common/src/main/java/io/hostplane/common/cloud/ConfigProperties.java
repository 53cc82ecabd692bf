package io.hostplane.common.cloud;

import io.hostplane.common.Checks;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where the service reads further properties.
 *
 * @param configMap The name of a ConfigMap of properties, in the namespace of the Lease.
 * @param secret The name of a Secret of properties, in the same namespace. It wins over the ConfigMap.
 * @param checkInterval How often the service reads the two again. After a change, the leader waits four more intervals before it restarts.
 */
@ConfigurationProperties(prefix = ConfigProperties.PREFIX, ignoreUnknownFields = false)
public record ConfigProperties(
        @DefaultValue("") String configMap,
        @DefaultValue("") String secret,
        @DefaultValue("15s") Duration checkInterval) {
    static final String PREFIX = "hostplane.config";

    public ConfigProperties {
        Checks.requireAtLeast(Duration.ofMillis(100), checkInterval, "hostplane.config.check-interval");
    }

    boolean namesAnObject() {
        return !configMap.isEmpty() || !secret.isEmpty();
    }
}
