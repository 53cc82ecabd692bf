package io.hostplane.common;

import java.time.Duration;

/** Checks for the constructors of property records. Spring Boot shows the message and stops the start. */
public final class Checks {
    private Checks() {}

    public static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }

    public static void requireAtLeast(Duration least, Duration value, String property) {
        require(
                value.compareTo(least) >= 0,
                "%s is %d ms, but must be at least %d ms. Give a unit, as in 30s."
                        .formatted(property, value.toMillis(), least.toMillis()));
    }
}
