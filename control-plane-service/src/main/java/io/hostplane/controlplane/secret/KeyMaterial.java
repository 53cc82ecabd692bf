package io.hostplane.controlplane.secret;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Credential;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The CAs and the signing key: made at a cluster's birth, and never again, since all that trusts them would be cut off. */
record KeyMaterial(Map<Authority, Credential> authorities, KeyPair signingKey) {
    static final SecretFile SIGNING_KEY = new SecretFile("sa-signing-key", "service-account.key");
    static final List<String> SECRETS = Stream.concat(
                    Stream.of(Authority.values()).map(Authority::secret), Stream.of(SIGNING_KEY.secret()))
            .toList();

    /**
     * The Secrets to make.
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
                Map.of(SIGNING_KEY.entry(), Pem.write(key), "service-account.pub", Pem.write(key.getPublic())));
    }

    /** Reads all of {@link #SECRETS}. */
    static KeyMaterial read(Map<String, Secret> secrets) {
        Map<Authority, Credential> authorities = new EnumMap<>(Authority.class);
        for (Authority authority : Authority.values()) {
            Secret secret = requireNonNull(secrets.get(authority.secret()));
            Credential credential = parse(
                    secret,
                    () -> Credential.read(text(secret, authority.certificate()), text(secret, authority.key())));
            if (!credential.isAuthority()) {
                throw lost(Metadata.describe(secret) + " holds a certificate that is not a CA.");
            }
            authorities.put(authority, credential);
        }
        Secret signing = requireNonNull(secrets.get(SIGNING_KEY.secret()));
        return new KeyMaterial(authorities, parse(signing, () -> Pem.readKey(text(signing, SIGNING_KEY))));
    }

    /** By the name of their Secrets. */
    Map<String, PublicKey> publicKeys() {
        Map<String, PublicKey> keys = new TreeMap<>(Map.of(SIGNING_KEY.secret(), signingKey.getPublic()));
        authorities.forEach((authority, credential) ->
                keys.put(authority.secret(), credential.key().getPublic()));
        return keys;
    }

    Credential authority(Authority authority) {
        return requireNonNull(authorities.get(authority));
    }

    private static String text(Secret secret, SecretFile file) {
        return Secrets.text(secret, file.entry()).orElse("");
    }

    private static <T> T parse(Secret secret, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (InvalidPemException e) {
            throw lost(Metadata.describe(secret) + " " + e.getMessage() + ".");
        }
    }

    private static Problem lost(String what) {
        return new Problem(
                Reasons.KEY_MATERIAL_LOST,
                what
                        + " Key material is never made anew: restore it from a backup. Until then the control plane runs on as it is.");
    }
}
