package io.hostplane.client;

/** A failure whose message is written for the user, and is all that they need to see. */
public final class ClientException extends RuntimeException {
    public ClientException(String message) {
        super(message);
    }

    public ClientException(String message, Throwable cause) {
        super(message, cause);
    }
}
