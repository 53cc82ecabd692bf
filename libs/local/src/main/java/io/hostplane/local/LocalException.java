package io.hostplane.local;

/** A failure on this machine whose message is written for the user, and is all that they need to see. */
public class LocalException extends RuntimeException {
    public LocalException(String message) {
        super(message);
    }

    public LocalException(String message, Throwable cause) {
        super(message, cause);
    }
}
