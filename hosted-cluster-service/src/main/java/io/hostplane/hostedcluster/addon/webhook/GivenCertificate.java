package io.hostplane.hostedcluster.addon.webhook;

import io.hostplane.common.apply.Secrets;
import io.hostplane.common.settings.WrongSetting;
import io.hostplane.pki.Credential;
import io.hostplane.pki.InvalidPemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** A certificate that somebody else issues and renews, in a directory. */
record GivenCertificate(Path directory) {
    /** How often the files are read again. */
    static final Duration INTERVAL = Duration.ofSeconds(10);

    static Optional<GivenCertificate> of(WebhookProperties properties) {
        return Optional.ofNullable(properties.certificateDirectory())
                .map(directory -> new GivenCertificate(directory.toPath()));
    }

    Credential credential() {
        try {
            return Credential.read(
                    Files.readString(directory.resolve(Secrets.CERTIFICATE)),
                    Files.readString(directory.resolve(Secrets.KEY)));
        } catch (IOException | InvalidPemException e) {
            throw new WrongSetting(
                    "hostplane.webhooks.certificate-directory names %s, which has no %s and %s that belong together. Put them there."
                            .formatted(directory, Secrets.CERTIFICATE, Secrets.KEY));
        }
    }

    Optional<String> authorities() {
        try {
            return Optional.of(Files.readString(directory.resolve("ca.crt")));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
