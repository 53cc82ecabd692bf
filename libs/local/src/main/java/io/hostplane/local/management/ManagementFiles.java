package io.hostplane.local.management;

import io.hostplane.local.LocalException;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Renewal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.HexFormat;
import java.util.Optional;

/** The keys, certificates and tokens of a local management cluster, each made once and then read. */
final class ManagementFiles {
    private static final int TOKEN_BYTES = 24;

    private final Path directory;
    private final Clock clock = Clock.systemUTC();
    private final Pki pki = Pki.withDefaults(clock);
    private final SecureRandom random = new SecureRandom();

    ManagementFiles(Path directory) {
        this.directory = directory;
    }

    Path certificate(String name) {
        return directory.resolve(name + ".crt");
    }

    Path key(String name) {
        return directory.resolve(name + ".key");
    }

    Credential authority(String name) {
        return read(name).orElseGet(() -> store(name, pki.newAuthority("hostplane-management-" + name)));
    }

    Credential leaf(String name, Identity identity, Credential authority) {
        return read(name)
                .filter(leaf -> !Renewal.isDue(leaf, identity, authority, clock.instant()))
                .orElseGet(() -> store(name, pki.issue(identity, authority)));
    }

    Path signingKey() {
        Path file = key("service-account");
        return Files.exists(file) ? file : PrivateFiles.write(file, Pem.write(pki.newKey()));
    }

    String token(String user) {
        Path file = directory.resolve(user + ".token");
        return PrivateFiles.read(file).orElseGet(() -> {
            byte[] bytes = new byte[TOKEN_BYTES];
            random.nextBytes(bytes);
            String token = HexFormat.of().formatHex(bytes);
            PrivateFiles.write(file, token);
            return token;
        });
    }

    private Optional<Credential> read(String name) {
        try {
            return PrivateFiles.read(certificate(name))
                    .flatMap(pem -> PrivateFiles.read(key(name)).map(key -> Credential.read(pem, key)));
        } catch (InvalidPemException e) {
            throw new LocalException(
                    "The pair %s and %s %s. Delete both to have them made anew."
                            .formatted(certificate(name), key(name), e.getMessage()),
                    e);
        }
    }

    private Credential store(String name, Credential credential) {
        // A key without its certificate counts as absent, so a crash here leaves no mismatched pair.
        PrivateFiles.delete(certificate(name));
        PrivateFiles.write(key(name), credential.keyPem());
        PrivateFiles.write(certificate(name), credential.certificatePem());
        return credential;
    }
}
