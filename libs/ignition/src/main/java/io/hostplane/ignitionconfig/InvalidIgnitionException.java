package io.hostplane.ignitionconfig;

import static java.util.Objects.requireNonNull;

/** An Ignition config is invalid. The message names the field and the fix, and quotes no value. */
public final class InvalidIgnitionException extends RuntimeException {
    InvalidIgnitionException(String message) {
        super(message, null, false, false);
    }

    public String message() {
        return requireNonNull(getMessage());
    }
}
