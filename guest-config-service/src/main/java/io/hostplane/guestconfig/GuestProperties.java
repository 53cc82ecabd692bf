package io.hostplane.guestconfig;

import io.hostplane.common.Checks;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings for how guest-config-service talks to guest clusters, and for the add-ons that it installs there.
 *
 *
 * @param requestTimeout How long one request to a guest may take.
 *
 * @param probeInterval How often a connected guest is asked whether it still answers.
 *
 * @param resyncInterval How often a guest is reconciled even if nothing has changed. The maximum is 10m.
 *
 * @param cleanupSilenceLimit How long the clean-up of cloud resources waits for a guest that does not answer.
 *
 * @param cleanupTimeLimit How long the clean-up of cloud resources may take in total. The maximum is 90m.
 *
 * @param corednsImage The image of every Kubernetes guest's CoreDNS. The default is the version that kubeadm pairs with the release, from the same repository as the release image.
 *
 * @param konnectivityAgentImage The image of every Kubernetes guest's konnectivity agent, unless a cluster's annotation names one. The default comes from the same repository as the release image.
 */
@ConfigurationProperties(prefix = "hostplane.guests", ignoreUnknownFields = false)
public record GuestProperties(
        @DefaultValue("10s") Duration requestTimeout,
        @DefaultValue("20s") Duration probeInterval,
        @DefaultValue("10m") Duration resyncInterval,
        @DefaultValue("5m") Duration cleanupSilenceLimit,
        @DefaultValue("30m") Duration cleanupTimeLimit,
        @Nullable String corednsImage,
        @Nullable String konnectivityAgentImage) {

    public GuestProperties {
        Checks.requireAtLeast(Duration.ofSeconds(2), requestTimeout, "hostplane.guests.request-timeout");
        Checks.requireAtLeast(Duration.ofSeconds(1), probeInterval, "hostplane.guests.probe-interval");
        Checks.requireAtLeast(Duration.ofSeconds(1), resyncInterval, "hostplane.guests.resync-interval");
        Checks.require(
                resyncInterval.compareTo(Duration.ofMinutes(10)) <= 0,
                "hostplane.guests.resync-interval must be at most 10m.");
        Checks.requireAtLeast(Duration.ofSeconds(1), cleanupSilenceLimit, "hostplane.guests.cleanup-silence-limit");
        Checks.requireAtLeast(Duration.ofSeconds(1), cleanupTimeLimit, "hostplane.guests.cleanup-time-limit");
        Checks.require(
                cleanupTimeLimit.compareTo(Duration.ofMinutes(90)) <= 0,
                "hostplane.guests.cleanup-time-limit must be at most 90m, since a deletion goes on after two hours.");
        Checks.require(
                Stream.of(corednsImage, konnectivityAgentImage)
                        .allMatch(image -> image == null || image.matches("\\S+")),
                "hostplane.guests.coredns-image and konnectivity-agent-image must each name an image, or be unset.");
    }
}
