package io.hostplane.controlplane.secret;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.pki.Sha256;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The API server's configuration for encrypting Secrets in etcd. */
public final class EncryptionConfig {
    public static final SecretFile FILE = new SecretFile("kas-secret-encryption-config", "config.json");

    /** The entry with the cluster's own key, which is there while the spec names none. No component reads it. */
    private static final String OWN_KEY = "own.key";

    private static final int OWN_KEY_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int KEY_NAME_LENGTH = 16;

    private EncryptionConfig() {}

    /** Returns the stored key, or a new one. {@link KeyRecord} refuses a new key in place of a lost one. */
    static byte[] ownKey(Optional<Secret> existing) {
        return existing.flatMap(secret -> Secrets.bytes(secret, OWN_KEY))
                .filter(key -> key.length == OWN_KEY_BYTES)
                .orElseGet(() -> {
                    byte[] key = new byte[OWN_KEY_BYTES];
                    RANDOM.nextBytes(key);
                    return key;
                });
    }

    static Secret withOwnKey(Secret config, byte[] key) {
        return config.edit()
                .addToData(OWN_KEY, Base64.getEncoder().encodeToString(key))
                .build();
    }

    /** A key's name. etcd stores it with each value, so it must depend on nothing but the key. */
    public static String nameOf(byte[] key) {
        return nameOf(Base64.getEncoder().encodeToString(key));
    }

    /**
     * The first key encrypts. A new one only reads until a rotation has put it first, as other replicas may not know it yet.
     * Old keys stay until that has rewritten every Secret.
     *
     * @param wanted the spec's keys, the active one first; or the cluster's own
     * @param wasPlain whether API servers have run without encryption
     */
    static Secret secret(
            String namespace, List<byte[]> wanted, Optional<Secret> existing, RolloutTarget target, boolean wasPlain) {
        Stream<String> ofSpec = wanted.stream().map(Base64.getEncoder()::encodeToString);
        if (nameOf(wanted.get(0)).equals(target.encryptedWith())) {
            return of(namespace, ofSpec, false, existing);
        }
        Stream<String> all = Stream.concat(existing.stream().flatMap(old -> valuesOf("secret", old)), ofSpec)
                .sorted(Comparator.comparing(key -> !nameOf(key).equals(target.writingKey())));
        return of(
                namespace,
                all,
                target.writingKey().isEmpty()
                        && existing.map(EncryptionConfig::writesPlain).orElse(wasPlain),
                existing);
    }

    /** Adds the other configuration's keys to the present one, for reading only. */
    static Secret readingToo(Secret present, Secret other) {
        Secret merged = of(
                present.getMetadata().getNamespace(),
                Stream.of(present, other).flatMap(config -> valuesOf("secret", config)),
                writesPlain(present),
                Optional.of(present));
        return Secrets.bytes(present, OWN_KEY)
                .map(key -> withOwnKey(merged, key))
                .orElse(merged);
    }

    private static Secret of(String namespace, Stream<String> keys, boolean plainFirst, Optional<Secret> existing) {
        ObjectNode config = JSON.createObjectNode()
                .put("apiVersion", "apiserver.config.k8s.io/v1")
                .put("kind", "EncryptionConfiguration");
        ObjectNode resource = config.putArray("resources").addObject();
        resource.putArray("resources").add("secrets");
        ArrayNode providers = resource.putArray("providers");
        ArrayNode aesKeys = providers.addObject().putObject("aescbc").putArray("keys");
        keys.distinct()
                .forEach(key -> aesKeys.addObject().put("name", nameOf(key)).put("secret", key));
        // The identity provider reads what was stored before encryption was switched on.
        providers.insertObject(plainFirst ? 0 : 1).putObject("identity");

        Secret secret = Secrets.of(namespace, FILE.secret(), Map.of(FILE.entry(), config.toString()));
        // With the resource version, a write from a stale cache fails instead of dropping a key.
        existing.ifPresent(
                old -> secret.getMetadata().setResourceVersion(old.getMetadata().getResourceVersion()));
        return secret;
    }

    private static String nameOf(String encodedKey) {
        return "key-" + Sha256.of(encodedKey).substring(0, KEY_NAME_LENGTH);
    }

    private static boolean writesPlain(Secret config) {
        return read(config).at("/resources/0/providers/0").has("identity");
    }

    public static List<String> keyNames(Secret config) {
        return valuesOf("name", config).toList();
    }

    private static Stream<String> valuesOf(String field, Secret config) {
        return read(config).findValuesAsText(field).stream();
    }

    private static JsonNode read(Secret config) {
        try {
            return JSON.readTree(Secrets.text(config, FILE.entry()).orElse(""));
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
