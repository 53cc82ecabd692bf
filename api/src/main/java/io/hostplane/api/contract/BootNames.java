package io.hostplane.api.contract;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** The names of what a worker boots from. Those under HyperShift's prefix are HyperShift's. */
public final class BootNames {
    /** Label of a Kubernetes pool's objects that other services read. Its values follow. */
    public static final String LABEL = "hostplane.io/boot";

    public static final String TOKEN = "token";
    public static final String POOL = "pool";
    public static final String BOOTSTRAP = "bootstrap";
    public static final String GRANT = "grant";

    /** As an annotation, a pool's {@code namespace/name}. As a Node's label, its name. */
    public static final String NODE_POOL = Metadata.GROUP + "/nodePool";

    /** A pool's annotation: the hash that its machines were last brought to. */
    public static final String CURRENT_HASH = Metadata.GROUP + "/nodePoolCurrentConfigVersion";

    // A token Secret's annotations.
    public static final String IGNITION_CONFIG = Metadata.GROUP + "/ignition-config";
    public static final String TOKEN_GENERATED = Metadata.GROUP + "/last-token-generation-time";
    public static final String TOKEN_EXPIRES = Metadata.GROUP + "/ignition-token-expiration-timestamp";
    public static final String REACHED = Metadata.GROUP + "/ignition-reached";

    // Its entries.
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

    /** One of a token Secret's times. One that cannot be read is long past. */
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
