package io.hostplane.api;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The operations on a running Kubernetes control plane. Each has a condition, which appears once the operation is requested.
 * The condition is True when the operation is done. Otherwise its reason is {@link Reasons#IN_PROGRESS}, {@link Reasons#POSTPONED} or
 * {@link Reasons#REFUSED}. Any other reason names a failure, after which the operation is retried.
 */
public enum Operation {
    UPGRADE("Upgraded", null, "the upgrade"),
    ROTATE_CA("CertificateAuthoritiesRotated", "rotate-ca", "the rotation of the CAs"),
    ROTATE_SIGNING_KEY("SigningKeyRotated", "rotate-signing-key", "the rotation of the signing key"),
    ROTATE_ENCRYPTION_KEY("EtcdDataEncryptionUpToDate", null, "the rotation of the encryption key"),
    REVOKE_KUBECONFIG("KubeconfigRevoked", "revoke-kubeconfig", "the revocation of the admin kubeconfig"),
    BACKUP("EtcdBackupSucceeded", "backup-now", "the backup"),
    RESTORE("EtcdRestored", "restore-from", "the restore"),
    RECOVER_QUORUM("EtcdQuorumRecovered", "recover-quorum", "the recovery of etcd's quorum"),
    REPLACE_MEMBER("EtcdMemberReplaced", null, "the replacement of an etcd member");

    /** Annotation: "true" stops the control plane. {@link ConditionTypes#HIBERNATED} is True once nothing runs. */
    public static final String HIBERNATE = "hostplane.io/hibernate";

    /** Annotation: when to back up, as cron's five fields in UTC. */
    public static final String BACKUP_SCHEDULE = "hostplane.io/backup-schedule";

    /** Annotation: how many backups are kept. */
    public static final String BACKUP_RETENTION = "hostplane.io/backup-retention";

    /** Annotation: "true" lets a deletion go on without a last backup. */
    public static final String SKIP_LAST_BACKUP = "hostplane.io/skip-last-backup";

    /** Annotation of a HostedControlPlane alone: the time since which its cluster's deletion waits for a last backup. */
    public static final String LAST_BACKUP_REQUESTED = "hostplane.io/last-backup-requested";

    /** This value of {@link #RESTORE}'s annotation stands for the newest backup. */
    public static final String LATEST = "latest";

    /** In {@link #RESTORE}'s annotation, any text after this sign is ignored. It lets a user request the same backup again. */
    public static final String REMARK = "#";

    /** The ConfigMap in the control plane's namespace that stores the operations' progress. */
    public static final String LEDGER = "operations";

    /** This entry of {@link #LEDGER} names the backups that the store last listed, one on each line. */
    public static final String BACKUPS_ENTRY = "backups";

    /** The Secret of the CA that nodes trust. */
    public static final String ROOT_CA = "root-ca";

    /** This entry of {@link #ROOT_CA} appears with the first CA rotation, and changes whenever nodes must follow a new one. */
    public static final String ROTATION_ENTRY = "rotation";

    /** Annotation: any value but "false" leaves a deleted cluster's keys in its unmanaged etcd. */
    public static final String KEEP_ETCD_DATA = "hostplane.io/keep-etcd-data";

    private static final int MAX_QUOTED = 200;

    private final String condition;
    private final @Nullable String word;
    private final String title;

    Operation(String condition, @Nullable String word, String title) {
        this.condition = condition;
        this.word = word;
        this.title = title;
    }

    /** Returns the operations' annotations that are copied from a HostedCluster to its HostedControlPlane. */
    public static Stream<String> annotations() {
        return Stream.concat(
                Stream.of(HIBERNATE, BACKUP_SCHEDULE, BACKUP_RETENTION, KEEP_ETCD_DATA),
                Stream.of(values()).flatMap(operation -> operation.annotation().stream()));
    }

    /** Returns the beginning of the condition's message that reports on this request. */
    public static String answering(String request) {
        return "Request '%s': ".formatted(quoted(request));
    }

    /** Shortens a request to the part that a condition's message quotes. */
    public static String quoted(String request) {
        return request.substring(0, Math.min(request.length(), MAX_QUOTED));
    }

    /** Throws {@link IllegalArgumentException} for a value other than true or false. */
    public static boolean wantsHibernation(HasMetadata resource) {
        Optional<String> value = value(resource, HIBERNATE);
        return value.isPresent() && Metadata.isOn(HIBERNATE, value);
    }

    /** Reads a value of {@link #BACKUP_RETENTION}. Throws {@link IllegalArgumentException}, which names the origin. */
    public static int retention(String text, String origin) {
        if (!text.matches("[1-9]\\d{0,3}")) {
            throw new IllegalArgumentException(
                    "%s holds '%.20s'. Write a number from 1 to 9999.".formatted(origin, text));
        }
        return Integer.parseInt(text);
    }

    /** Returns the annotation's value without surrounding spaces, or empty if it is blank. */
    public static Optional<String> value(HasMetadata resource, String annotation) {
        return Metadata.annotation(resource, annotation).map(String::strip).filter(text -> !text.isEmpty());
    }

    public String condition() {
        return condition;
    }

    /** Each new value of this annotation starts the operation once. It is empty if a change of the spec, or a fault, starts the operation. */
    public Optional<String> annotation() {
        return Optional.ofNullable(word).map(it -> "hostplane.io/" + it);
    }

    public Optional<String> requestIn(HasMetadata resource) {
        return annotation().flatMap(name -> value(resource, name));
    }

    /** Returns the operation's name for use in a sentence, such as "the backup". */
    public String title() {
        return title;
    }
}
