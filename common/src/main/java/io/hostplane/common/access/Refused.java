package io.hostplane.common.access;

import org.springframework.http.HttpStatus;

/** Ends an actuator's operation with this HTTP status. The message is for the caller. */
public final class Refused extends RuntimeException {
    private final HttpStatus status;

    public Refused(HttpStatus status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    HttpStatus status() {
        return status;
    }
}
