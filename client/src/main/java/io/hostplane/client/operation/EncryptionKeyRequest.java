package io.hostplane.client.operation;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import java.net.HttpURLConnection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rotates the encryption key to the one in the given Secret of the cluster's namespace, or to a new key if that is null. */
public record EncryptionKeyRequest(@Nullable String given) implements ClusterRequest {
    private static final String KEYS = "/spec/secretEncryption/aescbc";
    private static final String ACTIVE = KEYS + "/activeKey/name";

    @Override
    public Outcome run(Management management, Management.Name name, WaitPolicy wait) {
        TargetCluster target = TargetCluster.find(management, name);
        KeySecrets secrets = new KeySecrets(target);
        String secret = given == null ? secrets.create() : secrets.check(given);
        Unstructured written;
        try {
            written = target.change(patch -> {
                patch.withObject("/spec/secretEncryption").put("type", "aescbc");
                patch.withObject(KEYS + "/activeKey").put("name", secret);
            });
        } catch (KubernetesClientException e) {
            // Only a 4xx proves that the patch failed. After any other failure the spec may name the Secret, so it must
            // stay.
            if (given == null
                    && e.getCode() >= HttpURLConnection.HTTP_BAD_REQUEST
                    && e.getCode() < HttpURLConnection.HTTP_INTERNAL_ERROR) {
                secrets.delete(secret);
            }
            throw e;
        }
        return new OperationFollower(target, wait)
                .follow(
                        "%s to Secret %s/%s"
                                .formatted(Operation.ROTATE_ENCRYPTION_KEY.title(), written.namespace(), secret),
                        cluster -> reply(target.cluster().text(ACTIVE), written, cluster));
    }

    private static Optional<Reply> reply(String oldSecret, Unstructured written, Unstructured cluster) {
        String secret = written.text(ACTIVE);
        if (!cluster.text(ACTIVE).equals(secret)) {
            return Optional.of(Reply.superseded("spec.secretEncryption.aescbc.activeKey"));
        }
        // For a moment the condition may still report that the previous key is in use.
        boolean answered = cluster.annotation(StatusAnnotations.ENCRYPTION_KEY).equals(Optional.of(secret));
        return Reply.since(written, cluster, Operation.ROTATE_ENCRYPTION_KEY.condition())
                .map(Reply::of)
                .filter(reply -> reply.phase() != OperationPhase.DONE || answered)
                .map(reply -> reply.phase() == OperationPhase.DONE
                        ? new Reply(OperationPhase.DONE, reply.message() + oldSecretAdvice(oldSecret, cluster))
                        : reply);
    }

    private static String oldSecretAdvice(String oldSecret, Unstructured cluster) {
        if (oldSecret.isEmpty() || oldSecret.equals(cluster.text(ACTIVE))) {
            return "";
        }
        return " The old Secret %s/%s may be deleted%s."
                .formatted(
                        cluster.namespace(),
                        oldSecret,
                        oldSecret.equals(cluster.text(KEYS + "/backupKey/name"))
                                ? " once spec.secretEncryption.aescbc.backupKey no longer names it"
                                : ", unless another cluster uses it");
    }
}
