package io.hostplane.api.contract;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** The names of the objects that a worker boots from. The names under HyperShift's prefix are the same as in HyperShift. */
public final class BootNames {
    /** Label of a Kubernetes pool's objects that other services read. Its values follow. */
    public static final String LABEL = "hostplane.io/boot";

    public static final String TOKEN = "token";
    public static final String POOL = "pool";
    public static final String BOOTSTRAP = "bootstrap";
    public static final String GRANT = "grant";

    /** As an annotation, a pool's {@code namespace/name}. As a Node's label, its name. */
    public static final String NODE_POOL = Metadata.GROUP + "/nodePool";

    /** A pool's annotation: the configuration hash of its last completed rollout. */
    public static final String CURRENT_HASH = Metadata.GROUP + "/nodePoolCurrentConfigVersion";

    // A token Secret's annotations.
    public static final String IGNITION_CONFIG = Metadata.GROUP + "/ignition-config";
    public static final String TOKEN_GENERATED = Metadata.GROUP + "/last-token-generation-time";
    public static final String TOKEN_EXPIRES = Metadata.GROUP + "/ignition-token-expiration-timestamp";
    public static final String REACHED = Metadata.GROUP + "/ignition-reached";

    // A token Secret's entries.
    public static final String TOKEN_KEY = "token";
    public static final String OLD_TOKEN_KEY = "old_token";
    public static final String CONFIG_KEY = "config";
    public static final String REASON_KEY = "reason";
    public static final String MESSAGE_KEY = "message";

    /** The entry of a user-data Secret. */
    public static final String USER_DATA_KEY = "value";

    private static final int MAX_LABEL_VALUE = 63;

    private BootNames() {}

    public static String tokenSecret(String pool, String hash) {
        return "token-" + pool + "-" + hash;
    }

    public static String userDataSecret(String pool, String hash) {
        return "user-data-" + pool + "-" + hash;
    }

    /** Reads a time from a token Secret's annotation. A time that cannot be parsed counts as long past. */
    public static Optional<Instant> time(HasMetadata token, String annotation) {
        return Metadata.annotation(token, annotation).map(text -> {
            try {
                return OffsetDateTime.parse(text.strip()).toInstant();
            } catch (DateTimeParseException e) {
                return Instant.EPOCH;
            }
        });
    }

    /** Whether a pool of this name can label its Nodes. */
    public static boolean fitsALabel(String pool) {
        return pool.length() <= MAX_LABEL_VALUE;
    }
}
