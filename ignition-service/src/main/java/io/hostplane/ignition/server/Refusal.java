package io.hostplane.ignition.server;

import org.springframework.http.HttpStatus;

/** A request that gets no payload. */
final class Refusal extends Exception {
    private final HttpStatus status;

    Refusal(HttpStatus status) {
        super(status.toString(), null, false, false);
        this.status = status;
    }

    HttpStatus status() {
        return status;
    }
}
