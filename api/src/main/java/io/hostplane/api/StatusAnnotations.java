package io.hostplane.api;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * These annotations hold the status for which HyperShift's CRDs have no field. Services write them on the
 * HostedControlPlane, after the conditions that they go with, and hosted-cluster-service copies them to the HostedCluster.
 */
public final class StatusAnnotations {
    public static final String PREFIX = "status.hostplane.io/";

    /** When the first of the control plane's certificates expires. */
    public static final String CERTIFICATES_EXPIRE = PREFIX + "certificates-expire";

    /** The time of the data in the newest backup. */
    public static final String LAST_BACKUP = PREFIX + "last-backup";

    /** Repeats the value of {@link Operation#LAST_BACKUP_REQUESTED} once the deletion need no longer wait for that backup. */
    public static final String LAST_BACKUP_ANSWERED = PREFIX + "last-backup-answered";

    /** On the HostedCluster alone: its UID, once its deletion has had its last backup, or is to have none. */
    public static final String LAST_BACKUP_SETTLED = PREFIX + "last-backup-settled";

    /** "true" if another management cluster may run a cluster with the same data, and so with the same cloud resources. */
    public static final String HAS_COPY = PREFIX + "has-copy";

    /** Repeats the value of {@link GuestOptions#COPY_CHECK_REQUESTED} once {@link #HAS_COPY} has been checked for that request. */
    public static final String COPY_CHECK_ANSWERED = PREFIX + "copy-check-answered";

    /** The Secret whose key the condition of {@link Operation#ROTATE_ENCRYPTION_KEY} reports on. */
    public static final String ENCRYPTION_KEY = PREFIX + "encryption-key";

    /** Which safe defaults the cluster has, and when its admin kubeconfig was last revoked, as versioned JSON. */
    public static final String SAFEGUARDS = PREFIX + "safeguards";

    /** What control-plane-service must still know when the control plane's namespace is lost, as versioned JSON. */
    public static final String HISTORY = PREFIX + "history";

    /** On the HostedCluster alone: its UID, so that a copied manifest brings no {@link #HISTORY} to another cluster. */
    public static final String HISTORY_OF = PREFIX + "history-of";

    /** On the HostedCluster alone: the IDs of the keys in its published OIDC documents, with commas between. */
    public static final String OIDC_KEYS = PREFIX + "oidc-keys";

    private StatusAnnotations() {}

    /** Names the annotation that holds the request which the operation's condition reports on. It is empty for an operation without requests. */
    public static Optional<String> answered(Operation operation) {
        return operation.annotation().map(name -> PREFIX + name.substring(name.indexOf('/') + 1));
    }

    public static Map<String, String> of(HasMetadata resource) {
        Map<String, String> found =
                new TreeMap<>(requireNonNullElse(resource.getMetadata().getAnnotations(), Map.of()));
        found.keySet().removeIf(name -> !name.startsWith(PREFIX));
        return found;
    }

    public static String text(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** Parses a time that {@link #text} wrote, and returns empty for any other text. */
    public static Optional<Instant> time(Optional<String> value) {
        try {
            return value.map(Instant::parse);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
