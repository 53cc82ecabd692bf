package io.hostplane.common.remote;

import static java.util.Objects.requireNonNull;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;

/**
 * A guest does not answer. This ends the whole reconcile, whereas an error response ends only the work of one group of
 * resources.
 */
public final class Unreachable extends RuntimeException {
    Unreachable(String message) {
        super(message, null, false, false);
    }

    public Problem problem() {
        return new Problem(Reasons.GUEST_UNREACHABLE, requireNonNull(getMessage()));
    }
}
