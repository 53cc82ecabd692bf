package io.hostplane.api.contract;

import io.hostplane.api.Reasons;

/** Reads the condition {@code CloudResourcesDestroyed}. */
public final class CleanupOutcome {
    private CleanupOutcome() {}

    /** Whether the clean-up has succeeded, or has been given up. */
    public static boolean isFinal(String status, String reason) {
        return status.equals("True") || isGivenUp(reason);
    }

    public static boolean isGivenUp(String reason) {
        return reason.equals(Reasons.CLEANUP_SKIPPED) || reason.equals(Reasons.CLEANUP_TIMED_OUT);
    }
}
