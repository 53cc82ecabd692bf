package io.hostplane.client;

import java.time.Duration;
import java.time.Instant;

/** Says whether a request is followed to its end, and for how long at most. */
public record WaitPolicy(boolean waits, Duration timeout) {
    /** Returns the deadline of a wait that begins now. */
    public Instant deadline() {
        return Instant.now().plus(timeout);
    }
}
