package io.hostplane.cli.operation;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.client.fleet.Unstructured;
import java.net.HttpURLConnection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hostplane rotate encryption-key}. */
@Command(name = "encryption-key", description = "Encrypts every stored Secret with a new key. ")
final class RotateEncryptionKeyCommand extends OperationCommand {
    private static final String KEYS = "/spec/secretEncryption/aescbc";
    private static final String ACTIVE = KEYS + "/activeKey/name";

    @Option(
            names = "--secret",
            paramLabel = "NAME",
            description = "A Secret beside the cluster, whose entry 'key' has 16, 24 or 32 bytes. Default: a new one")
    private @Nullable String given;

    @Override
    int run(Subject subject, Follower follower) {
        KeySecrets secrets = new KeySecrets(subject);
        String secret = given == null ? secrets.create() : secrets.check(given);
        Unstructured written;
        try {
            written = subject.change(patch -> {
                patch.withObject("/spec/secretEncryption").put("type", "aescbc");
                patch.withObject(KEYS + "/activeKey").put("name", secret);
            });
        } catch (KubernetesClientException e) {
            // After any other failure the spec may name the key, which must then stay.
            if (given == null
                    && e.getCode() >= HttpURLConnection.HTTP_BAD_REQUEST
                    && e.getCode() < HttpURLConnection.HTTP_INTERNAL_ERROR) {
                secrets.delete(secret);
            }
            throw e;
        }
        return follower.follow(
                "%s to Secret %s/%s".formatted(Operation.ROTATE_ENCRYPTION_KEY.title(), written.namespace(), secret),
                cluster -> reply(subject.cluster().text(ACTIVE), written, cluster));
    }

    private static Optional<Reply> reply(String oldSecret, Unstructured written, Unstructured cluster) {
        String secret = written.text(ACTIVE);
        if (!cluster.text(ACTIVE).equals(secret)) {
            return Optional.of(Reply.superseded("spec.secretEncryption.aescbc.activeKey"));
        }
        // For a moment the cluster may still repeat that the key before is in use.
        boolean answered = cluster.annotation(StatusAnnotations.ENCRYPTION_KEY).equals(Optional.of(secret));
        return Reply.since(written, cluster, Operation.ROTATE_ENCRYPTION_KEY.condition())
                .map(Reply::of)
                .filter(reply -> reply.phase() != OperationPhase.DONE || answered)
                .map(reply -> reply.phase() == OperationPhase.DONE
                        ? new Reply(OperationPhase.DONE, reply.message() + farewell(oldSecret, cluster))
                        : reply);
    }

    private static String farewell(String oldSecret, Unstructured cluster) {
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
