package io.hostplane.guestconfig.plan;

/** Ends a group's work until something in the background has ended, which brings a pass. That is no news for the user. */
public final class PendingException extends RuntimeException {
    public PendingException() {
        super(null, null, false, false);
    }
}
