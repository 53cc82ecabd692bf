package io.hostplane.bmac;

import io.hostplane.common.Checks;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings for bmac-service, which boots BareMetalHosts and approves their Agents. A spoke cluster is a cluster that a
 * host joins.
 *
 *
 * @param convergedFlow Whether hosts boot through metal3's custom deploy step, in place of a live ISO.
 *
 * @param imageCoolDown How old an InfraEnv's ISO must be before a host boots it, so that a series of edits causes only one boot.
 *
 * @param pauseProvisionedHosts Whether a host that is detached from metal3 is also paused. Its status is then copied into an annotation, so that backups contain it.
 *
 * @param originalQuietPeriod How long this service stays inactive after assisted-service's own host controller last wrote to a host.
 *
 * @param spokeRequestTimeout How long one request to a spoke cluster may take.
 *
 * @param spokeRetryInterval How soon a drain, or work in a spoke cluster that has failed, is tried again.
 */
@ConfigurationProperties(prefix = "hostplane.bmac", ignoreUnknownFields = false)
public record BmacProperties(
        @DefaultValue("false") boolean convergedFlow,
        @DefaultValue("60s") Duration imageCoolDown,
        @DefaultValue("true") boolean pauseProvisionedHosts,
        @DefaultValue("10m") Duration originalQuietPeriod,
        @DefaultValue("10s") Duration spokeRequestTimeout,
        @DefaultValue("20s") Duration spokeRetryInterval) {
    public BmacProperties {
        Checks.requireAtLeast(Duration.ZERO, imageCoolDown, "hostplane.bmac.image-cool-down");
        Checks.requireAtLeast(Duration.ofSeconds(2), originalQuietPeriod, "hostplane.bmac.original-quiet-period");
        Checks.requireAtLeast(Duration.ofSeconds(2), spokeRequestTimeout, "hostplane.bmac.spoke-request-timeout");
        Checks.requireAtLeast(Duration.ofSeconds(1), spokeRetryInterval, "hostplane.bmac.spoke-retry-interval");
    }
}
