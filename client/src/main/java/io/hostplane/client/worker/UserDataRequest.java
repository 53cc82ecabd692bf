package io.hostplane.client.worker;

import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.UserData;
import io.hostplane.client.ClientException;
import io.hostplane.pki.AuthorityRotation;
import io.hostplane.pki.Pem;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the user data with which a machine joins a pool.
 *
 * @param lifetime how long a new token is to last, or null to use the token that the pool has published
 */
public record UserDataRequest(Format format, @Nullable Duration lifetime) {
    public enum Format {
        IGNITION,
        CLOUD_INIT,
        /** A shell script that makes a running node join again. */
        REJOIN_SCRIPT
    }

    /** Returns the user data. If a new token is created, the consumer is told when it expires. */
    public String run(PoolBootData pool, Consumer<Instant> expiry) {
        if (format == Format.REJOIN_SCRIPT) {
            pool.requireKubernetes("--rejoin");
        }
        if (format == Format.CLOUD_INIT) {
            pool.requireKubernetes("--format cloud-init");
        }
        String stored = pool.userData();
        if (format == Format.IGNITION && lifetime == null) {
            return stored;
        }
        UserData data = PoolBootData.readable(() -> UserData.read(stored));
        if (lifetime != null) {
            pool.requireKubernetes("--ttl");
            Instant until = Instant.now().plus(lifetime).truncatedTo(ChronoUnit.SECONDS);
            requireTrusted(data.endpoint(), until);
            data = data.withToken(pool.grant(until));
            expiry.accept(until);
        }
        return switch (format) {
            case IGNITION -> data.ignition();
            case CLOUD_INIT -> data.cloudInit();
            case REJOIN_SCRIPT -> data.rejoin();
        };
    }

    private static void requireTrusted(IgnitionEndpoint endpoint, Instant until) {
        Instant end = new AuthorityRotation(IgnitionEndpoint.FLEET_AUTHORITY)
                .trustedUntil(Pem.readCertificates(endpoint.authority()));
        if (end.isBefore(until)) {
            throw new ClientException(
                    "The Ignition CA that this user data pins works only until %s. Give a --ttl that ends before then."
                            .formatted(end.truncatedTo(ChronoUnit.SECONDS)));
        }
    }
}
