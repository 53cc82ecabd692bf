package io.hostplane.controlplane.secret;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Credential;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Renewal;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The CAs and the signing key. A missing one is never made again, since all that trusts it would be cut off.
 *
 * @param successors the new CAs of a rotation that is under way
 * @param previousKeys earlier signing keys, which verify until {@code previousUntil}, or for as long as that is empty
 */
record KeyMaterial(
        Map<Authority, Credential> authorities,
        Map<Authority, Credential> successors,
        KeyPair signingKey,
        Optional<KeyPair> nextSigningKey,
        List<PublicKey> previousKeys,
        Optional<Instant> previousUntil) {

    static final String PUBLIC_KEY = "service-account.pub";
    static final SecretFile SIGNING_KEY = new SecretFile("sa-signing-key", "service-account.key");
    static final List<String> SECRETS = Stream.concat(
                    Stream.of(Authority.values()).map(Authority::secret), Stream.of(SIGNING_KEY.secret()))
            .toList();

    /**
     * Returns the names of the Secrets to create. Throws a {@link Problem} if an established cluster lacks one.
     *
     * @param established whether anything may already depend on this cluster's keys
     */
    static List<String> missing(String namespace, Set<String> existing, boolean established) {
        List<String> missing =
                SECRETS.stream().filter(name -> !existing.contains(name)).toList();
        if (established && !missing.isEmpty()) {
            throw lost(missing.stream()
                    .map(name -> "Secret " + namespace + "/" + name + " is missing.")
                    .collect(joining(" ")));
        }
        return missing;
    }

    static Secret generate(String name, Settings settings, Pki pki) {
        for (Authority authority : Authority.values()) {
            if (authority.secret().equals(name)) {
                Credential made = pki.newAuthority(name);
                return Secrets.of(
                        settings.namespace(),
                        name,
                        Map.of(
                                authority.certificate().entry(),
                                made.certificatePem(),
                                authority.key().entry(),
                                made.keyPem()));
            }
        }
        KeyPair key = settings.hasExternalIssuer() ? pki.newRsaKey() : pki.newKey();
        return Secrets.of(
                settings.namespace(),
                name,
                Map.of(SIGNING_KEY.entry(), Pem.write(key), PUBLIC_KEY, Pem.write(key.getPublic())));
    }

    /** Reads all of {@link #SECRETS}. */
    static KeyMaterial read(Map<String, Secret> secrets) {
        Map<Authority, Credential> authorities = new EnumMap<>(Authority.class);
        Map<Authority, Credential> successors = new EnumMap<>(Authority.class);
        for (Authority authority : Authority.values()) {
            Secret secret = requireNonNull(secrets.get(authority.secret()));
            Credential credential = parse(
                    secret,
                    () -> Credential.read(text(secret, authority.certificate()), text(secret, authority.key())));
            if (!credential.isAuthority()) {
                throw lost(Metadata.describe(secret) + " holds a certificate that is not a CA.");
            }
            authorities.put(authority, credential);
            optional(secret, Rotations.NEXT_KEY, key -> Credential.read(credential.bundlePem(), key))
                    .ifPresent(next -> successors.put(authority, next));
        }
        Secret signing = requireNonNull(secrets.get(SIGNING_KEY.secret()));
        return new KeyMaterial(
                authorities,
                successors,
                parse(signing, () -> Pem.readKey(text(signing, SIGNING_KEY))),
                optional(signing, Rotations.NEXT_KEY, Pem::readKey),
                optional(signing, Rotations.PREVIOUS_KEYS, Pem::readPublicKeys).orElse(List.of()),
                optional(signing, Rotations.PREVIOUS_UNTIL, text -> Instant.parse(text.strip())));
    }

    /** The public keys, by the name of their Secrets. */
    Map<String, PublicKey> publicKeys() {
        Map<String, PublicKey> keys = new TreeMap<>(Map.of(SIGNING_KEY.secret(), signingKey.getPublic()));
        authorities.forEach((authority, credential) ->
                keys.put(authority.secret(), credential.key().getPublic()));
        return keys;
    }

    /** Like {@link #publicKeys}, for those that a rotation is to put in their place. */
    Map<String, PublicKey> nextPublicKeys() {
        Map<String, PublicKey> keys = new TreeMap<>();
        nextSigningKey.ifPresent(key -> keys.put(SIGNING_KEY.secret(), key.getPublic()));
        successors.forEach(
                (authority, next) -> keys.put(authority.secret(), next.key().getPublic()));
        return keys;
    }

    Instant rotateAt() {
        return authorities.values().stream()
                .map(authority -> Renewal.rotationDueAt(authority.certificate()))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    List<PublicKey> previousKeysAt(Instant now) {
        return previousUntil.map(now::isBefore).orElse(true) ? previousKeys : List.of();
    }

    Optional<Credential> successor(Authority authority) {
        return Optional.ofNullable(successors.get(authority));
    }

    /** The CA that signs at this point of a rotation. Certificates that nodes verify move to the new CA last. */
    Credential signer(Authority authority, boolean checkedByNodes, RolloutTarget.Trust trust) {
        boolean moved = trust == RolloutTarget.Trust.NEW_SERVERS
                || (trust == RolloutTarget.Trust.NEW_CLIENTS && !checkedByNodes);
        return moved ? successor(authority).orElse(authority(authority)) : authority(authority);
    }

    boolean hasSigned(Authority authority, Credential leaf) {
        return authority(authority).bundle().stream().anyMatch(ca -> Renewal.isSignedBy(leaf.certificate(), ca));
    }

    Credential authority(Authority authority) {
        return requireNonNull(authorities.get(authority));
    }

    private static String text(Secret secret, SecretFile file) {
        return Secrets.text(secret, file.entry()).orElse("");
    }

    private static <T> Optional<T> optional(Secret secret, String entry, Function<String, T> parser) {
        return Secrets.text(secret, entry).map(text -> parse(secret, () -> parser.apply(text)));
    }

    private static <T> T parse(Secret secret, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (InvalidPemException e) {
            throw lost(Metadata.describe(secret) + " " + e.getMessage() + ".");
        }
    }

    static Problem lost(String what) {
        return new Problem(
                Reasons.KEY_MATERIAL_LOST,
                what
                        + " Key material is never made anew. If the cluster has backups, a Secret that is missing comes back from them; else put your own copy back. Until then the control plane runs on as it is.");
    }
}
