package io.hostplane.api.contract;

import io.fabric8.kubernetes.api.model.Secret;
import java.time.Instant;

/**
 * An additional token for a pool's current boot configuration. It is not rotated, so it suits user data that is copied to a PXE server.
 *
 * @param tokenSha256 of the token's UTF-8, in hexadecimal
 * @param expiration an RFC 3339 time
 */
public record BootGrant(String pool, String tokenSha256, String expiration) {
    private static final String ENTRY = "grant.json";

    public static BootGrant read(Secret stored) {
        return VersionedJson.read(stored, ENTRY, BootGrant.class);
    }

    public Instant expires() {
        return Instant.parse(expiration);
    }

    public Secret toSecret(String namespace) {
        return VersionedJson.secret(
                VersionedJson.named(namespace, "boot-grant-" + tokenSha256.substring(0, 12))
                        .addToLabels(BootNames.LABEL, BootNames.GRANT)
                        .build(),
                ENTRY,
                this);
    }
}
