package io.hostplane.support.registry;

import static java.util.Objects.requireNonNull;

import io.hostplane.common.release.ReleaseProperties;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Why one source did not yield an image, and what to do. The message is our own, since a registry's might hold a
 * credential, or differ each time and so rewrite a condition.
 */
final class LookupFailure extends RuntimeException {
    enum Kind {
        /** Other credentials might succeed. */
        DENIED,
        /** Another attempt might succeed. */
        UNAVAILABLE,
        /** The content itself is at fault, so the same digest will always fail. */
        UNUSABLE
    }

    private static final Logger LOG = LoggerFactory.getLogger(LookupFailure.class);

    private final Kind kind;

    LookupFailure(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    static LookupFailure denied(String message) {
        return new LookupFailure(Kind.DENIED, message);
    }

    static LookupFailure unavailable(String message) {
        return new LookupFailure(Kind.UNAVAILABLE, message);
    }

    static LookupFailure unusable(String message) {
        return new LookupFailure(Kind.UNUSABLE, message);
    }

    static LookupFailure tooLarge(String what, String property) {
        return unusable("%s more than %s%s allows. Check the image, or raise that limit."
                .formatted(what, ReleaseProperties.PREFIX, property));
    }

    /** What a future failed with. */
    static LookupFailure of(Throwable thrown) {
        if (thrown instanceof CompletionException && thrown.getCause() != null) {
            return of(thrown.getCause());
        }
        if (thrown instanceof LookupFailure failure) {
            return failure;
        }
        LOG.warn("An image look-up failed unexpectedly", thrown);
        return unavailable("the look-up failed with " + thrown.getClass().getSimpleName() + ". See the service's log.");
    }

    Kind kind() {
        return kind;
    }

    String message() {
        return requireNonNull(getMessage());
    }
}
