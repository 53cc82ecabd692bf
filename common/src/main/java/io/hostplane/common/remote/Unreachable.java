package io.hostplane.common.remote;

import static java.util.Objects.requireNonNull;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;

/** A guest gives no answer. This ends a pass, where an error that the guest returns ends one group's work. */
public final class Unreachable extends RuntimeException {
    Unreachable(String message) {
        super(message, null, false, false);
    }

    public Problem problem() {
        return new Problem(Reasons.GUEST_UNREACHABLE, requireNonNull(getMessage()));
    }
}
