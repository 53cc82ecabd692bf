package io.hostplane.controlplane.secret;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Operation;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Sha256;
import java.security.KeyPair;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The changes by which a CA or the signing key is replaced. The successor lies beside it in its own Secret, so whatever
 * saves the Secrets saves a rotation's keys too. Each change is one write, and does nothing a second time.
 */
public record Rotations(Applier applier, String namespace) {

    /** The controller manager cannot sign with a bundle, so during a rotation it gets a single CA from this Secret. */
    public static final SecretFile SIGNER_CERTIFICATE = new SecretFile("kcm-cluster-signer", Secrets.CERTIFICATE);

    public static final SecretFile SIGNER_KEY = new SecretFile(SIGNER_CERTIFICATE.secret(), Secrets.KEY);

    static final String NEXT_KEY = "next.key";
    static final String PREVIOUS_KEYS = "previous.pub";
    static final String PREVIOUS_UNTIL = "previous.until";

    private static final int ID_LENGTH = 16;

    /** Whether a CA rotation is under way. The root CA's Secret is the first to get a successor, and the last to lose it. */
    public boolean hasTwoCas() {
        return applier.cached(Secret.class, namespace, Authority.ROOT.secret())
                .filter(secret -> secret.getData().containsKey(NEXT_KEY))
                .isPresent();
    }

    public boolean hasExpiredCa(Instant now) {
        return keys().authorities().values().stream()
                .anyMatch(authority ->
                        authority.certificate().getNotAfter().toInstant().isBefore(now));
    }

    public void addCas(Pki pki) {
        KeyMaterial keys = keys();
        for (Authority authority : Authority.values()) {
            if (keys.successor(authority).isEmpty()) {
                // The new CA gets a name of its own, because some clients pick an issuer by its name alone.
                Credential next = pki.newAuthority(
                        authority.secret() + "-" + UUID.randomUUID().toString().substring(0, 8));
                change(
                        authority.secret(),
                        Map.of(
                                NEXT_KEY,
                                next.keyPem(),
                                authority.certificate().entry(),
                                keys.authority(authority).bundlePem() + next.certificatePem()));
            }
        }
    }

    /** Tells the pools to replace their machines. Returns the new root CA. */
    public X509Certificate announceToNodes() {
        KeyMaterial keys = keys();
        X509Certificate root = keys.successor(Authority.ROOT)
                .orElse(keys.authority(Authority.ROOT))
                .certificate();
        change(Authority.ROOT.secret(), Map.of(Operation.ROTATION_ENTRY, id(root)));
        return root;
    }

    /** A CA's ID, which is short enough for a label value. */
    public static String id(X509Certificate authority) {
        return Sha256.of(authority.getPublicKey().getEncoded()).substring(0, ID_LENGTH);
    }

    public void dropOldCas() {
        KeyMaterial keys = keys();
        Stream.of(Authority.values())
                .sorted(Comparator.reverseOrder())
                .filter(authority -> keys.successor(authority).isPresent())
                .forEach(authority -> change(authority.secret(), successorAlone(authority.secret(), keys), NEXT_KEY));
    }

    public void addSigningKey(Pki pki) {
        KeyMaterial keys = keys();
        if (keys.nextSigningKey().isEmpty()) {
            boolean rsa = keys.signingKey().getPublic().getAlgorithm().equals("RSA");
            change(KeyMaterial.SIGNING_KEY.secret(), Map.of(NEXT_KEY, Pem.write(rsa ? pki.newRsaKey() : pki.newKey())));
        }
    }

    public Optional<PublicKey> nextSigningKey() {
        return keys().nextSigningKey().map(KeyPair::getPublic);
    }

    /** The present key goes on verifying, until {@link #retireSigningKeys} sets an end. */
    public void switchSigningKey(Instant now) {
        KeyMaterial keys = keys();
        keys.nextSigningKey()
                .ifPresent(next -> change(
                        KeyMaterial.SIGNING_KEY.secret(),
                        Map.of(
                                KeyMaterial.SIGNING_KEY.entry(),
                                Pem.write(next),
                                KeyMaterial.PUBLIC_KEY,
                                Pem.write(next.getPublic()),
                                PREVIOUS_KEYS,
                                Stream.concat(
                                                Stream.of(keys.signingKey().getPublic()),
                                                keys.previousKeysAt(now).stream())
                                        .map(Pem::write)
                                        .collect(joining())),
                        NEXT_KEY,
                        PREVIOUS_UNTIL));
    }

    public void retireSigningKeys(Instant until) {
        change(KeyMaterial.SIGNING_KEY.secret(), Map.of(PREVIOUS_UNTIL, until.toString()));
    }

    /** How many of the CAs have a successor. */
    public int successors() {
        return keys().successors().size();
    }

    /** The entries of a key's Secret once its rotation has ended, and the old key is trusted no more. */
    static Map<String, String> successorAlone(String secret, KeyMaterial keys) {
        Optional<Authority> authority = Stream.of(Authority.values())
                .filter(it -> it.secret().equals(secret))
                .findFirst();
        if (authority.isEmpty()) {
            KeyPair next = keys.nextSigningKey().orElseThrow();
            return Map.of(
                    KeyMaterial.SIGNING_KEY.entry(),
                    Pem.write(next),
                    KeyMaterial.PUBLIC_KEY,
                    Pem.write(next.getPublic()));
        }
        Credential next = keys.successor(authority.get()).orElseThrow();
        Map<String, String> entries = new TreeMap<>(Map.of(
                authority.get().certificate().entry(),
                next.certificatePem(),
                authority.get().key().entry(),
                next.keyPem()));
        if (authority.get() == Authority.ROOT) {
            entries.put(Operation.ROTATION_ENTRY, id(next.certificate()));
        }
        return entries;
    }

    KeyMaterial keys() {
        return KeyMaterial.read(KeyMaterial.SECRETS.stream().collect(toMap(name -> name, this::stored)));
    }

    private Secret stored(String name) {
        return applier.find(Secret.class, namespace, name)
                .orElseThrow(() -> KeyMaterial.lost("Secret %s/%s is missing.".formatted(namespace, name)));
    }

    void change(String name, Map<String, String> entries, String... removed) {
        Secret secret = stored(name);
        Map<String, String> encoded = Secrets.of(namespace, name, entries).getData();
        if (secret.getData().entrySet().containsAll(encoded.entrySet())) {
            return;
        }
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        // With the resource version, a patch from a stale cache fails instead of overwriting a key.
        patch.putObject("metadata").put("resourceVersion", secret.getMetadata().getResourceVersion());
        ObjectNode data = patch.putObject("data");
        encoded.forEach(data::put);
        Stream.of(removed).forEach(data::putNull);
        applier.patch(secret, patch);
    }
}
