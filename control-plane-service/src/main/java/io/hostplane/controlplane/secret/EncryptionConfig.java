package io.hostplane.controlplane.secret;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Secrets;
import io.hostplane.pki.Sha256;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The API server's configuration for encrypting Secrets in etcd. */
public final class EncryptionConfig {
    public static final SecretFile FILE = new SecretFile("kas-secret-encryption-config", "config.json");

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int KEY_NAME_LENGTH = 16;

    private EncryptionConfig() {}

    /**
     * The first key encrypts. Every key of the existing configuration stays for decrypting, since nothing has rewritten
     * the data that it protects. A key's name, which etcd stores with the data, follows from the key alone.
     */
    static Secret secret(String namespace, List<byte[]> keys, Optional<Secret> existing) {
        ObjectNode config = JSON.createObjectNode()
                .put("apiVersion", "apiserver.config.k8s.io/v1")
                .put("kind", "EncryptionConfiguration");
        ObjectNode resource = config.putArray("resources").addObject();
        resource.putArray("resources").add("secrets");
        ArrayNode providers = resource.putArray("providers");
        ArrayNode aesKeys = providers.addObject().putObject("aescbc").putArray("keys");
        Stream.concat(
                        keys.stream().map(Base64.getEncoder()::encodeToString),
                        existing.stream().flatMap(old -> valuesOf("secret", old)))
                .distinct()
                .forEach(key -> aesKeys.addObject()
                        .put("name", "key-" + Sha256.of(key).substring(0, KEY_NAME_LENGTH))
                        .put("secret", key));
        // Reads what was stored before encryption was switched on.
        providers.addObject().putObject("identity");

        Secret secret = Secrets.of(namespace, FILE.secret(), Map.of(FILE.entry(), config.toString()));
        // A stale view of the old keys must fail, not drop one.
        existing.ifPresent(
                old -> secret.getMetadata().setResourceVersion(old.getMetadata().getResourceVersion()));
        return secret;
    }

    static List<String> keyNames(Secret config) {
        return valuesOf("name", config).toList();
    }

    private static Stream<String> valuesOf(String field, Secret config) {
        try {
            return JSON.readTree(Secrets.text(config, FILE.entry()).orElse("")).findValuesAsText(field).stream();
        } catch (JsonProcessingException e) {
            return Stream.empty();
        }
    }
}
