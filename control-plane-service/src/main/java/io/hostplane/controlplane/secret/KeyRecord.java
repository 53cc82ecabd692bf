package io.hostplane.controlplane.secret;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Sha256;
import java.security.PublicKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Records the fingerprints of a cluster's keys in a ConfigMap, so that a replaced or dropped key is noticed. */
final class KeyRecord {
    static final String NAME = "key-fingerprints";

    private static final int FORMAT_VERSION = 1;
    private static final String NEXT = ".next";
    static final String ENCRYPTION_KEYS = "encryption-keys";

    private KeyRecord() {}

    static boolean knowsEncryption(ConfigMap record) {
        return record.getData().containsKey(ENCRYPTION_KEYS);
    }

    /**
     * Throws a {@link Problem} if a key of the existing record is neither among these nor succeeded by one.
     *
     * @param encryptedWith the only encryption key that stored Secrets need, if that is known
     */
    static ConfigMap next(
            String namespace,
            KeyMaterial keys,
            Optional<Secret> encryption,
            String encryptedWith,
            Optional<ConfigMap> existing) {
        Map<String, String> recorded = existing.map(record -> VersionedConfigMap.read(record, FORMAT_VERSION))
                .orElse(Map.of());
        Map<String, String> entries = new TreeMap<>();
        keys.publicKeys().forEach((secret, key) -> {
            if (recorded.containsKey(secret) && !allows(recorded, secret, key)) {
                throw lost(namespace, "Secret %s/%s holds another key than before.".formatted(namespace, secret));
            }
            entries.put(secret, fingerprint(key));
        });

        keys.nextPublicKeys().forEach((secret, key) -> entries.put(secret + NEXT, fingerprint(key)));
        List<String> names = encryption.map(EncryptionConfig::keyNames).orElse(List.of());
        if (!decrypts(recorded, names, encryptedWith)) {
            throw lost(
                    namespace,
                    "Secret %s/%s has lost an earlier encryption key, which stored Secrets may need."
                            .formatted(namespace, EncryptionConfig.FILE.secret()));
        }
        if (!names.isEmpty()) {
            entries.put(ENCRYPTION_KEYS, String.join(",", new TreeSet<>(names)));
        }
        return VersionedConfigMap.of(namespace, NAME, FORMAT_VERSION, entries);
    }

    static Map<String, String> fingerprints(ConfigMap record) {
        Map<String, String> entries = new TreeMap<>(record.getData());
        entries.remove("formatVersion");
        return entries;
    }

    /** Whether this is the Secret's recorded key, or the successor of that. */
    static boolean allows(Map<String, String> recorded, String secret, PublicKey key) {
        return Stream.of(secret, secret + NEXT).map(recorded::get).anyMatch(fingerprint(key)::equals);
    }

    /** Whether the encryption keys of these names open every stored Secret. */
    static boolean decrypts(Map<String, String> recorded, List<String> names, String encryptedWith) {
        String needed = recorded.get(ENCRYPTION_KEYS);
        return needed == null || names.contains(encryptedWith) || names.containsAll(List.of(needed.split(",", -1)));
    }

    private static String fingerprint(PublicKey key) {
        return Sha256.of(Pem.write(key));
    }

    private static Problem lost(String namespace, String what) {
        return new Problem(
                Reasons.KEY_MATERIAL_LOST,
                "%s Put the right one back, or accept the change by deleting ConfigMap %s/%s. If the cluster has backups, you can also delete the Secret, which then comes back from them."
                        .formatted(what, namespace, NAME));
    }
}
