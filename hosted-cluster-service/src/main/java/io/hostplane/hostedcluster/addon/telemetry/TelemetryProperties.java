package io.hostplane.hostedcluster.addon.telemetry;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Telemetry.
 *
 * @param enabled Whether to switch OpenShift's user-workload monitoring on, and have it send the control planes' telemetry to Red Hat.
 */
@ConfigurationProperties(prefix = "hostplane.telemetry", ignoreUnknownFields = false)
public record TelemetryProperties(@DefaultValue("false") boolean enabled) {}
