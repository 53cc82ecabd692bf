package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.backup.Contents;
import io.hostplane.controlplane.backup.InvalidBackupException;
import io.hostplane.controlplane.secret.EncryptionConfig;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Sha256;
import io.hostplane.support.etcd.EtcdClient;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the Secrets in a snapshot or an etcd whose encryption key the cluster lacks. An API server never becomes ready with those. */
final class UnreadableSecrets implements Contents {
    private static final String ENCRYPTED = "k8s:enc:";
    private static final String AES_CBC = ENCRYPTED + "aescbc:v1:";
    private static final int HEAD_BYTES = 64;

    /** A snapshot is a tenant's input, and must not fill the heap. */
    private static final int MAX_KEPT = 100_000;

    private final Set<String> keyNames;
    private final Set<Long> found = new HashSet<>();

    UnreadableSecrets(Set<String> keyNames) {
        this.keyNames = keyNames;
    }

    /** The names of the keys that the cluster will read with. Throws a {@link Problem} if one of the spec's is missing. */
    static Set<String> keyNames(OperationContext context) {
        Function<String, Optional<Secret>> find =
                name -> context.applier().find(Secret.class, context.namespace(), name);
        Stream<String> ofSpec = Settings.encryptionKeySecrets(
                        context.controlPlane().getSpec())
                .stream()
                .map(name -> find.apply(name)
                        .orElseThrow(() -> new Problem(
                                Reasons.SECRET_NOT_FOUND,
                                "Secret %s, which spec.secretEncryption names, does not exist. Create it."
                                        .formatted(name))))
                .map(secret -> EncryptionConfig.nameOf(UserKeys.encryptionKey(secret)));
        return Stream.concat(
                        ofSpec,
                        find.apply(EncryptionConfig.FILE.secret()).stream()
                                .flatMap(config -> EncryptionConfig.keyNames(config).stream()))
                .collect(Collectors.toSet());
    }

    @Override
    public void put(EtcdClient.Entry entry) {
        String head = new String(entry.value(), 0, Math.min(entry.value().length, HEAD_BYTES), ISO_8859_1);
        if (!head.startsWith(ENCRYPTED) || keyNames.stream().anyMatch(name -> head.startsWith(AES_CBC + name + ":"))) {
            // A snapshot has the history too, and only the last version counts.
            delete(entry.key());
        } else if (found.size() < MAX_KEPT) {
            found.add(digest(entry.key()));
        }
    }

    @Override
    public void delete(byte[] key) {
        if (!found.isEmpty()) {
            found.remove(digest(key));
        }
    }

    boolean exist() {
        return !found.isEmpty();
    }

    /** Call this after the whole snapshot has been read. */
    void requireNone() {
        if (exist()) {
            throw new InvalidBackupException(
                    "has Secrets that are encrypted with a key which this cluster lacks. Create the cluster again with that key in spec.secretEncryption. A Hostplane cluster's own is the entry own.key of its Secret "
                            + EncryptionConfig.FILE.secret());
        }
    }

    private static long digest(byte[] key) {
        return ByteBuffer.wrap(Sha256.digest().digest(key)).getLong();
    }
}
