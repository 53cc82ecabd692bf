package io.hostplane.common.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.hostplane.pki.Credential;
import io.hostplane.pki.InvalidPemException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads and builds Secrets. */
public final class Secrets {
    public static final String CERTIFICATE = "tls.crt";
    public static final String KEY = "tls.key";

    private Secrets() {}

    public static Optional<byte[]> bytes(Secret secret, String key) {
        return Optional.ofNullable(secret.getData().get(key)).map(Base64.getDecoder()::decode);
    }

    public static Optional<String> text(Secret secret, String key) {
        return bytes(secret, key).map(bytes -> new String(bytes, UTF_8));
    }

    /** The certificate and key of a TLS Secret. Throws {@link InvalidPemException} if it holds none. */
    public static Credential credential(Secret secret) {
        return Credential.read(
                text(secret, CERTIFICATE).orElse(""), text(secret, KEY).orElse(""));
    }

    /** Empty if the Secret holds no readable certificate with its key. */
    public static Optional<Credential> findCredential(Secret secret) {
        try {
            return Optional.of(credential(secret));
        } catch (InvalidPemException e) {
            return Optional.empty();
        }
    }

    public static Secret ofCredential(String namespace, String name, Credential credential) {
        return of(namespace, name, Map.of(CERTIFICATE, credential.certificatePem(), KEY, credential.keyPem()))
                .edit()
                .withType("kubernetes.io/tls")
                .build();
    }

    /** An opaque Secret of text entries. */
    public static Secret of(String namespace, String name, Map<String, String> entries) {
        Map<String, String> encoded = new TreeMap<>();
        entries.forEach((key, text) -> encoded.put(key, Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
        return ofEncoded(namespace, name, "Opaque", encoded);
    }

    /** A Secret of entries that are already in base64. */
    public static Secret ofEncoded(String namespace, String name, String type, Map<String, String> entries) {
        return new SecretBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(name)
                .endMetadata()
                .withType(type)
                .withData(entries)
                .build();
    }
}
