package io.hostplane.controlplane.secret;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import java.security.PublicKey;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Tells which of a cluster's keys are lost, and finds them among saved ones. Only a key that the cluster has now is taken, never one that a
 * rotation has retired.
 *
 * @param fingerprints the entries of the {@link KeyRecord}, as last seen
 */
public record LostKeys(Applier applier, String namespace, Map<String, String> fingerprints) {
    private static final String ENCRYPTION = EncryptionConfig.FILE.secret();

    /** Empty while the cluster has no record of its keys. */
    public static Optional<Map<String, String>> recorded(Applier applier, String namespace) {
        return applier.cached(ConfigMap.class, namespace, KeyRecord.NAME).map(KeyRecord::fingerprints);
    }

    /** Whether the cluster cannot run without this Secret, whichever data it is given. */
    public static boolean isTrustedByOthers(String secret) {
        return !secret.equals(ENCRYPTION);
    }

    /** The names of the Secrets that are gone. */
    public List<String> missing() {
        return Stream.concat(
                        fingerprints.containsKey(KeyRecord.ENCRYPTION_KEYS)
                                ? Stream.of(ENCRYPTION)
                                : Stream.<String>empty(),
                        KeyMaterial.SECRETS.stream().filter(fingerprints::containsKey))
                .filter(name -> applier.find(Secret.class, namespace, name).isEmpty())
                .toList();
    }

    /** Throws a {@link Problem} if a CA or the signing key is damaged, or is not the recorded one. None may be missing. */
    public void requireUnchanged() {
        if (!fingerprints.isEmpty()) {
            KeyRecord.next(
                    namespace,
                    new Rotations(applier, namespace).keys(),
                    Optional.empty(),
                    "",
                    applier.find(ConfigMap.class, namespace, KeyRecord.NAME)
                            .map(record -> record.edit()
                                    .removeFromData(KeyRecord.ENCRYPTION_KEYS)
                                    .build()));
        }
    }

    /** Like {@link #requireUnchanged}, and also if an encryption key is gone that stored Secrets may need. */
    public void requireFitToSave(String encryptedWith) {
        requireUnchanged();
        if (!KeyRecord.decrypts(
                fingerprints,
                applier.find(Secret.class, namespace, ENCRYPTION)
                        .map(EncryptionConfig::keyNames)
                        .orElse(List.of()),
                encryptedWith)) {
            throw KeyMaterial.lost("Secret %s/%s lacks an encryption key.".formatted(namespace, ENCRYPTION));
        }
    }

    /**
     * Those of the wanted Secrets that the saved keys can replace. It reads no further than it must, and asks no server.
     *
     * @param saved complete copies of the keys, the newest first
     * @param encryptedWith the only encryption key that stored Secrets need, if that is known
     */
    public SavedKeys find(List<String> wanted, Iterator<SavedKeys> saved, String encryptedWith) {
        Map<String, Map<String, String>> found = new TreeMap<>();
        Optional<Secret> encryption = Optional.empty();
        while (!found.keySet().containsAll(wanted) && saved.hasNext()) {
            Map<String, Secret> secrets = saved.next().in(namespace);
            KeyMaterial keys = KeyMaterial.read(secrets);
            wanted.stream()
                    .filter(name -> isTrustedByOthers(name) && !found.containsKey(name))
                    .forEach(name -> current(requireNonNull(secrets.get(name)), keys)
                            .ifPresent(entries -> found.put(name, entries)));
            Secret config = secrets.get(ENCRYPTION);
            if (config != null && wanted.contains(ENCRYPTION) && !found.containsKey(ENCRYPTION)) {
                // After a restore the keys may be spread over several copies, so the copies are merged.
                encryption = Optional.of(encryption
                        .map(newer -> EncryptionConfig.readingToo(newer, config))
                        .orElse(config));
                encryption
                        .filter(it -> KeyRecord.decrypts(fingerprints, EncryptionConfig.keyNames(it), encryptedWith))
                        .ifPresent(it -> found.put(ENCRYPTION, it.getData()));
            }
        }
        return new SavedKeys(found);
    }

    /** The saved Secret's entries, without a key that has been retired since. It is empty if the Secret holds no current key. */
    private Optional<Map<String, String>> current(Secret saved, KeyMaterial keys) {
        String name = saved.getMetadata().getName();
        if (KeyRecord.allows(
                fingerprints, name, requireNonNull(keys.publicKeys().get(name)))) {
            return Optional.of(saved.getData());
        }
        PublicKey next = keys.nextPublicKeys().get(name);
        if (next == null || !KeyRecord.allows(fingerprints, name, next)) {
            return Optional.empty();
        }
        return Optional.of(Secrets.of(namespace, name, Rotations.successorAlone(name, keys))
                .getData());
    }
}
