package io.hostplane.pki;

import java.time.Duration;
import java.util.Optional;

/**
 * Shows a service who the caller is, if no token can: a client certificate, or an impersonated user. The caller creates a
 * CertificateSigningRequest that nobody signs. The API server writes the user into its spec, and neither that nor its name can change.
 * The name is a hash of the secret, so reading the object is not enough to pass for its maker.
 *
 * @param uid the UID of the CertificateSigningRequest, so that a copy which somebody else restores proves nothing
 */
public record IdentityProof(String uid, String secret) {
    public static final String SIGNER = "hostplane.io/caller";
    public static final Duration LIFE = Duration.ofMinutes(10);

    private static final String PREFIX = "hostplane-caller-v1.";

    /** Returns the name of the CertificateSigningRequest for a secret. */
    public static String name(String secret) {
        return "hostplane-caller-" + Sha256.of(secret);
    }

    /** Parses a bearer token. Returns empty for a token of another kind. */
    public static Optional<IdentityProof> ofToken(String token) {
        return Optional.of(token)
                .filter(text -> text.startsWith(PREFIX))
                .map(text -> text.substring(PREFIX.length()).split("\\.", 2))
                .filter(parts -> parts.length == 2)
                .map(parts -> new IdentityProof(parts[0], parts[1]));
    }

    /** Returns the bearer token to send. */
    public String token() {
        return PREFIX + uid + "." + secret;
    }

    @Override
    public String toString() {
        return name(secret);
    }
}
