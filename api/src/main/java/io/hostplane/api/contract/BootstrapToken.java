package io.hostplane.api.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The token with which a pool's kubelets first authenticate to their API server.
 *
 * @param token as in {@code abcdef.0123456789abcdef}
 * @param expiration an RFC 3339 time
 * @param server the API server's URL
 * @param authority the PEM of its CA
 */
public record BootstrapToken(String pool, String token, String expiration, String server, String authority) {
    /** A new token is issued when half of this lifetime has passed. */
    public static final Duration LIFETIME = Duration.ofHours(2);

    /** Annotation of the guest's Secret: how many CAs a machine gets with the token. */
    public static final String AUTHORITIES = "hostplane.io/authorities";

    private static final String ENTRY = "token.json";
    private static final String POOL_GROUP = "system:bootstrappers:hostplane:pool:";
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";
    private static final SecureRandom RANDOM = new SecureRandom();

    public static BootstrapToken generate(String pool, Instant expiration, String server, String authority) {
        return new BootstrapToken(
                pool,
                random(6) + "." + random(16),
                expiration.truncatedTo(ChronoUnit.SECONDS).toString(),
                server,
                authority);
    }

    public static String secret(String pool) {
        return "bootstrap-token-" + pool;
    }

    public static BootstrapToken read(Secret stored) {
        return VersionedJson.read(stored, ENTRY, BootstrapToken.class);
    }

    /** Returns the pool whose bootstrap token authenticates with this group. */
    public static Optional<String> poolOfGroup(String group) {
        return group.startsWith(POOL_GROUP)
                ? Optional.of(group.substring(POOL_GROUP.length()).replace(':', '.'))
                : Optional.empty();
    }

    public Instant expires() {
        return Instant.parse(expiration);
    }

    /** Returns the Secret that stores the token in the control plane's namespace. */
    public Secret toSecret(String namespace) {
        return VersionedJson.secret(
                VersionedJson.named(namespace, secret(pool))
                        .addToLabels(BootNames.LABEL, BootNames.BOOTSTRAP)
                        .build(),
                ENTRY,
                this);
    }

    /** Returns the Secret that makes the guest's API server accept the token. */
    public Secret toGuestSecret() {
        String id = token.substring(0, token.indexOf('.'));
        SecretBuilder secret = new SecretBuilder()
                .withMetadata(VersionedJson.named("kube-system", "bootstrap-token-" + id)
                        .addToAnnotations(
                                AUTHORITIES, Integer.toString(authority.split("BEGIN CERTIFICATE", -1).length - 1))
                        .build())
                .withType("bootstrap.kubernetes.io/token");
        new TreeMap<>(Map.of(
                        "token-id",
                        id,
                        "token-secret",
                        token.substring(id.length() + 1),
                        "expiration",
                        expiration,
                        "description",
                        "For the NodePool " + pool,
                        "usage-bootstrap-authentication",
                        "true",
                        "usage-bootstrap-signing",
                        "true",
                        // A group's name may have no dot.
                        "auth-extra-groups",
                        "system:bootstrappers:kubeadm:default-node-token," + POOL_GROUP + pool.replace('.', ':')))
                .forEach((entry, text) ->
                        secret.addToData(entry, Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
        return secret.build();
    }

    @Override
    public String toString() {
        return "The bootstrap token of " + pool;
    }

    private static String random(int length) {
        return RANDOM.ints(length, 0, ALPHABET.length())
                .mapToObj(i -> ALPHABET.substring(i, i + 1))
                .collect(joining());
    }
}
