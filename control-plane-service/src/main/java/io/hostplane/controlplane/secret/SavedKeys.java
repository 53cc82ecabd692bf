package io.hostplane.controlplane.secret;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problems;
import io.hostplane.pki.Sha256;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The Secrets without which etcd's data is of no use, and which cannot be made again.
 *
 * @param secrets their entries in base64, by name
 */
public record SavedKeys(Map<String, Map<String, String>> secrets) {

    /** Throws a {@link Problem} if one is missing. */
    public static SavedKeys of(Applier applier, String namespace) {
        Map<String, Map<String, String>> found = new TreeMap<>();
        names().forEach(name ->
                applier.cached(Secret.class, namespace, name).ifPresent(secret -> found.put(name, secret.getData())));
        KeyMaterial.missing(namespace, found.keySet(), true);
        return new SavedKeys(found);
    }

    /** Takes the keys from Secrets that a reconciliation has verified to be the cluster's own. */
    public static SavedKeys of(ControlPlaneSecrets checked) {
        Map<String, Map<String, String>> found = new TreeMap<>();
        names().forEach(name -> Optional.ofNullable(checked.byName().get(name))
                .ifPresent(secret -> found.put(name, new TreeMap<>(secret.getData()))));
        return new SavedKeys(found);
    }

    /** These CAs and this signing key, with the encryption keys of some older data. */
    public SavedKeys decrypting(SavedKeys ofData) {
        Map<String, Map<String, String>> mixed = new TreeMap<>(ofData.secrets);
        KeyMaterial.SECRETS.stream()
                .filter(secrets::containsKey)
                .forEach(name -> mixed.put(name, requireNonNull(secrets.get(name))));
        return new SavedKeys(mixed);
    }

    /** Whether all keys are present and readable. An earlier release also backed up damaged ones. */
    public boolean areWhole() {
        return secrets.keySet().containsAll(KeyMaterial.SECRETS)
                && new Problems().run(() -> KeyMaterial.read(in("saved")));
    }

    public String digest() {
        return Sha256.of(secrets.toString());
    }

    /** Whether the saved keys include this root CA's key. */
    public boolean share(Secret root) {
        return secrets.getOrDefault(Authority.ROOT.secret(), Map.of())
                .getOrDefault(Authority.ROOT.key().entry(), "")
                .equals(root.getData().get(Authority.ROOT.key().entry()));
    }

    /** Creates the Secrets that the cluster lacks. Existing ones stay, because its nodes trust them. Encryption keys are merged. */
    public void restore(Applier applier, String namespace) {
        names().filter(secrets::containsKey).forEach(name -> {
            Secret saved = Secrets.ofEncoded(namespace, name, "Opaque", requireNonNull(secrets.get(name)));
            if (name.equals(EncryptionConfig.FILE.secret())) {
                applier.createOrUpdate(applier.find(Secret.class, namespace, name)
                        .map(present -> EncryptionConfig.readingToo(present, saved))
                        .orElse(saved));
            } else {
                applier.createOrAdopt(saved);
            }
        });
    }

    @Override
    public String toString() {
        return secrets.keySet().toString();
    }

    Map<String, Secret> in(String namespace) {
        Map<String, Secret> all = new TreeMap<>();
        secrets.forEach((name, entries) -> all.put(name, Secrets.ofEncoded(namespace, name, "Opaque", entries)));
        return all;
    }

    /** The encryption keys come first: once the other keys exist, a reconciliation would go on without them. */
    private static Stream<String> names() {
        return Stream.concat(Stream.of(EncryptionConfig.FILE.secret()), KeyMaterial.SECRETS.stream());
    }
}
