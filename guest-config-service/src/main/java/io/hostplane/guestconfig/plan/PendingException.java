package io.hostplane.guestconfig.plan;

/** Ends a group's work until a background task has finished and triggered a reconciliation. The status does not report it. */
public final class PendingException extends RuntimeException {
    public PendingException() {
        super(null, null, false, false);
    }
}
