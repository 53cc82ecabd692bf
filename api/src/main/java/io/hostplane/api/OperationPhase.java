package io.hostplane.api;

/** What the condition of an {@link Operation}, or of hibernation, says of it. */
public enum OperationPhase {
    DONE,
    /** It is under way, or waits for its turn. */
    WAITING,
    /** For good: only another request starts it again. */
    REFUSED,
    /** It is tried again. */
    FAILING;

    public static OperationPhase of(String status, String reason) {
        if (status.equals("True")) {
            return DONE;
        }
        if (reason.equals(Reasons.REFUSED)) {
            return REFUSED;
        }
        // An OpenShift payload writes two of these conditions too, with reasons such as BackupInProgress.
        boolean waiting = reason.endsWith(Reasons.IN_PROGRESS) || reason.equals(Reasons.POSTPONED);
        return waiting || !status.equals("False") ? WAITING : FAILING;
    }
}
