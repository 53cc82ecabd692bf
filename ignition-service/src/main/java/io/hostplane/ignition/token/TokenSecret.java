package io.hostplane.ignition.token;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.common.apply.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The Secret of one configuration of one pool, known to belong to the cluster in whose namespace it lies. */
public record TokenSecret(Secret secret, ServedCluster cluster, String pool) {
    static Optional<TokenSecret> of(Secret secret, ServedCluster cluster) {
        String prefix = cluster.namespace() + "/";
        return Metadata.annotation(secret, BootNames.NODE_POOL)
                .filter(key -> BootObjects.is(BootNames.TOKEN, secret) && key.startsWith(prefix))
                .map(key -> key.substring(prefix.length()))
                .filter(pool -> secret.getMetadata().getName().startsWith(BootNames.tokenSecret(pool, "")))
                .map(pool -> new TokenSecret(secret, cluster, pool));
    }

    /** The pool's {@code namespace/name}. */
    public String poolKey() {
        return cluster.namespace() + "/" + pool;
    }

    /** The control plane's namespace. */
    public String namespace() {
        return secret.getMetadata().getNamespace();
    }

    String uid() {
        return secret.getMetadata().getUid();
    }

    /** An expiry time that cannot be parsed counts as past. */
    boolean isExpired(Instant now) {
        return BootNames.time(secret, BootNames.TOKEN_EXPIRES)
                .filter(expiry -> !now.isBefore(expiry))
                .isPresent();
    }

    /** When the token is to be replaced. It is empty if a rotation could cut machines off. */
    Optional<Instant> nextRotation(Duration interval, Instant now) {
        if (BootNames.time(secret, BootNames.TOKEN_EXPIRES).isPresent()) {
            // The configuration is outdated, and the machines that still boot from it get no new user data.
            return Optional.empty();
        }

        return Optional.of(BootNames.time(secret, BootNames.TOKEN_GENERATED)
                // A time far ahead would put rotation off for good.
                .filter(generated -> generated.isBefore(now.plus(interval))
                        && Secrets.bytes(secret, BootNames.TOKEN_KEY).isPresent())
                .map(generated -> generated.plus(interval))
                .orElse(now));
    }

    @Override
    public String toString() {
        return Metadata.describe(secret);
    }
}
