package io.hostplane.common.status;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Reasons;
import io.hostplane.text.Redaction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/** Something that a person can fix. The message names the object, the field and the fix, and goes into a condition. */
public final class Problem extends RuntimeException {
    private final String reason;

    public Problem(String reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    /** A spec that is wrong. */
    public static Problem invalid(String message) {
        return new Problem(Reasons.INVALID_CONFIGURATION, message);
    }

    /** A spec that is right, but asks for what Hostplane does not do. */
    public static Problem unsupported(String message) {
        return new Problem(Reasons.UNSUPPORTED, message);
    }

    /** One redacted line on what went wrong: the API server's own words, if it had any. */
    public static String explain(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof KubernetesClientException refusal
                && refusal.getStatus() != null
                && refusal.getStatus().getMessage() != null) {
            return Redaction.redact(refusal.getStatus().getMessage());
        }
        return Redaction.redact(cause instanceof Problem problem ? problem.message() : cause.toString());
    }

    public String reason() {
        return reason;
    }

    public String message() {
        return requireNonNull(getMessage());
    }

    /** Problems are compared by value, so that a caller can tell whether one has been reported before. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Problem problem
                && reason.equals(problem.reason)
                && message().equals(problem.message());
    }

    @Override
    public int hashCode() {
        return Objects.hash(reason, message());
    }
}
