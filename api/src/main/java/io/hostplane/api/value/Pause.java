package io.hostplane.api.value;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code pausedUntil} says: a boolean, or the time at which the pause ends. */
public final class Pause {
    private final Instant until;
    private final boolean valid;

    private Pause(Instant until, boolean valid) {
        this.until = until;
        this.valid = valid;
    }

    /** Text that is neither a boolean nor a time pauses nothing. */
    public static Pause of(@Nullable String pausedUntil) {
        String text = requireNonNullElse(pausedUntil, "false").strip();
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return new Pause(Boolean.parseBoolean(text) ? Instant.MAX : Instant.MIN, true);
        }
        try {
            return new Pause(OffsetDateTime.parse(text).toInstant(), true);
        } catch (DateTimeParseException e) {
            return new Pause(Instant.MIN, false);
        }
    }

    public boolean holdsAt(Instant time) {
        return time.isBefore(until);
    }

    /** Empty unless a time was given. */
    public Optional<Instant> end() {
        return Optional.of(until).filter(time -> !time.equals(Instant.MIN) && !time.equals(Instant.MAX));
    }

    public boolean isValid() {
        return valid;
    }
}
