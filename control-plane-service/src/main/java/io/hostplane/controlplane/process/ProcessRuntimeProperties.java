package io.hostplane.controlplane.process;

import io.hostplane.common.Checks;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where and how control planes run as processes.
 *
 * @param directory The directory that holds each cluster's data, keys and logs. All replicas of the service must share it.
 * @param cache The directory that holds the installed programs and the port claims. By default it is HOSTPLANE_CACHE, or else the folder hostplane in XDG_CACHE_HOME or ~/.cache.
 * @param concurrentStarts How many control planes may be starting at once.
 * @param apiServerBindAddress The address on which the clusters' API servers listen. Set 0.0.0.0 or :: in a container whose ports are published. By default they listen on loopback.
 * @param firstApiServerPort The lowest port that a cluster's API server may have.
 * @param lastApiServerPort The highest port that a cluster's API server may have. If you set either limit, free ports are chosen between the two, and that range must lie outside the kernel's ephemeral ports.
 */
@ConfigurationProperties(prefix = "hostplane.processes", ignoreUnknownFields = false)
public record ProcessRuntimeProperties(
        @DefaultValue(".hostplane/guests") String directory,
        @Nullable String cache,
        @DefaultValue("2") int concurrentStarts,
        @Nullable String apiServerBindAddress,
        @DefaultValue("1024") int firstApiServerPort,
        @DefaultValue("65535") int lastApiServerPort) {
    private static final int FIRST_UNPRIVILEGED_PORT = 1024;
    private static final int LAST_PORT = 65_535;

    public ProcessRuntimeProperties {
        Checks.require(!directory.isBlank(), "hostplane.processes.directory must name a directory.");
        Checks.require(concurrentStarts >= 1, "hostplane.processes.concurrent-starts must be 1 or more.");
        Checks.require(
                apiServerBindAddress == null || Set.of("0.0.0.0", "::").contains(apiServerBindAddress),
                "hostplane.processes.api-server-bind-address must be 0.0.0.0 or ::, or unset.");
        Checks.require(
                FIRST_UNPRIVILEGED_PORT <= firstApiServerPort
                        && firstApiServerPort <= lastApiServerPort
                        && lastApiServerPort <= LAST_PORT,
                "hostplane.processes.first-api-server-port and last-api-server-port must be in order, from 1024 to 65535.");
    }

    boolean limitsApiServerPorts() {
        return firstApiServerPort != FIRST_UNPRIVILEGED_PORT || lastApiServerPort != LAST_PORT;
    }
}
