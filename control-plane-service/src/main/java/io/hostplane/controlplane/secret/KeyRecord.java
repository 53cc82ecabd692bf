package io.hostplane.controlplane.secret;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Sha256;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** Which keys a cluster has had, so that one that is swapped or dropped is noticed. It holds no secret. */
final class KeyRecord {
    static final String NAME = "key-fingerprints";

    private static final int FORMAT_VERSION = 1;
    private static final String NEXT = ".next";
    private static final String ENCRYPTION_KEYS = "encryption-keys";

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
            String fingerprint = Sha256.of(Pem.write(key));
            if (!recorded.getOrDefault(secret, fingerprint).equals(fingerprint)
                    && !fingerprint.equals(recorded.get(secret + NEXT))) {
                throw lost(namespace, "Secret %s/%s holds another key than before.".formatted(namespace, secret));
            }
            entries.put(secret, fingerprint);
        });

        keys.nextPublicKeys().forEach((secret, key) -> entries.put(secret + NEXT, Sha256.of(Pem.write(key))));
        List<String> names = encryption.map(EncryptionConfig::keyNames).orElse(List.of());
        if (recorded.containsKey(ENCRYPTION_KEYS)
                && !names.contains(encryptedWith)
                && !names.containsAll(List.of(recorded.get(ENCRYPTION_KEYS).split(",", -1)))) {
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

    private static Problem lost(String namespace, String what) {
        return new Problem(
                Reasons.KEY_MATERIAL_LOST,
                "%s Restore it from a backup, or accept the change by deleting ConfigMap %s/%s."
                        .formatted(what, namespace, NAME));
    }
}
