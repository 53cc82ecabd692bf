package io.hostplane.common;

import io.hostplane.pki.KeyAlgorithm;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How keys and certificates are made.
 *
 * @param keyAlgorithm The kind of new keys. Existing keys are kept.
 * @param caLifetime How long a new CA is valid.
 * @param certificateLifetime How long a new leaf certificate is valid. It is issued again after two thirds of that.
 */
@ConfigurationProperties(prefix = "hostplane.pki", ignoreUnknownFields = false)
public record PkiProperties(
        @DefaultValue("ecdsa-p256") KeyAlgorithm keyAlgorithm,
        @DefaultValue("3650d") Duration caLifetime,
        @DefaultValue("365d") Duration certificateLifetime) {
    public PkiProperties {
        Checks.requireAtLeast(Duration.ofSeconds(30), certificateLifetime, "hostplane.pki.certificate-lifetime");
        Checks.require(
                caLifetime.compareTo(certificateLifetime) >= 0,
                "hostplane.pki.ca-lifetime must be at least hostplane.pki.certificate-lifetime.");
    }
}
