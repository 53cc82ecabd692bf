package io.hostplane.client.operation;

import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.contract.Names;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import java.net.HttpURLConnection;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Set;

/** The Secrets in a HostedCluster's namespace that hold its encryption keys. */
record KeySecrets(TargetCluster target) {
    private static final int NEW_LENGTH = 32;
    private static final Set<Integer> LENGTHS = Set.of(16, 24, NEW_LENGTH);
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Creates a Secret with a random key, and returns its name. It is immutable, because a changed key could not decrypt the stored data. */
    String create() {
        byte[] key = new byte[NEW_LENGTH];
        RANDOM.nextBytes(key);
        return target.management()
                .client()
                .resource(new SecretBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace())
                        .withGenerateName(target.cluster().name() + "-encryption-key-")
                        .endMetadata()
                        .withImmutable(true)
                        .addToData(Names.USER_KEY, Base64.getEncoder().encodeToString(key))
                        .build())
                .create()
                .getMetadata()
                .getName();
    }

    /** Validates a user's Secret, and returns its name. An invalid key in the spec would block every other change of the cluster. */
    String check(String text) {
        Management.Name name = target.management().name(text.contains("/") ? text : namespace() + "/" + text);
        if (!name.namespace().equals(namespace())) {
            throw new ClientException("--secret: Secret %s is not beside the cluster. Create it in the namespace %s."
                    .formatted(name, namespace()));
        }
        try {
            requireKey(name, target.management().one(ApiReader.CORE, namespace(), "secrets", name.name()));
        } catch (KubernetesClientException e) {
            // A tenant may name a Secret that only the service can read.
            if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
        }
        return name.name();
    }

    void delete(String name) {
        try {
            target.management()
                    .client()
                    .secrets()
                    .inNamespace(namespace())
                    .withName(name)
                    .delete();
        } catch (KubernetesClientException e) {
            target.management()
                    .progress()
                    .notice("The unused Secret %s/%s stays: %s".formatted(namespace(), name, e.getMessage()));
        }
    }

    private static void requireKey(Management.Name name, Unstructured secret) {
        if (!secret.exists()) {
            throw new ClientException(
                    "--secret: Secret %s does not exist. Create it, or leave the option out for a new key."
                            .formatted(name));
        }
        int length = Base64.getDecoder().decode(secret.text("/data/" + Names.USER_KEY)).length;
        if (!LENGTHS.contains(length)) {
            throw new ClientException("--secret: The entry '%s' of Secret %s has %d bytes. Make it 16, 24 or 32."
                    .formatted(Names.USER_KEY, name, length));
        }
    }

    private String namespace() {
        return target.cluster().namespace();
    }
}
