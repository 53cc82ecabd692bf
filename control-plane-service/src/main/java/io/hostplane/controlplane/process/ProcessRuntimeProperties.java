package io.hostplane.controlplane.process;

import io.hostplane.common.Checks;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where and how control planes run as processes.
 *
 * @param directory Holds one directory per guest, with its data, keys and logs. Replicas must share it.
 * @param cache Holds the programs and the port claims. By default HOSTPLANE_CACHE, else hostplane in XDG_CACHE_HOME or ~/.cache.
 * @param concurrentStarts How many guests may be starting at once.
 */
@ConfigurationProperties(prefix = "hostplane.processes", ignoreUnknownFields = false)
public record ProcessRuntimeProperties(
        @DefaultValue(".hostplane/guests") String directory,
        @Nullable String cache,
        @DefaultValue("2") int concurrentStarts) {
    public ProcessRuntimeProperties {
        Checks.require(!directory.isBlank(), "hostplane.processes.directory must name a directory.");
        Checks.require(concurrentStarts >= 1, "hostplane.processes.concurrent-starts must be 1 or more.");
    }
}
