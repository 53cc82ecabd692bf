package io.hostplane.common.status;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import java.util.List;
import java.util.Optional;

/**
 * An update of a condition, before it has its time and generation.
 *
 * @param status {@code True}, {@code False} or {@code Unknown}
 * @param subjects the names of the things that are wrong, if the message lists several. Each different list causes a
 *     new Warning Event.
 */
public record Verdict(String type, String status, String reason, String message, Tone tone, List<String> subjects) {
    /** Decides which changes become Events. */
    public enum Tone {
        /** An Event is recorded when the status turns to this one from its opposite. */
        GOOD,
        /** No Event is recorded. */
        NEUTRAL,
        /** A Warning is recorded whenever the status or the reason changes. */
        BAD
    }

    public Verdict(String type, String status, String reason, String message, Tone tone) {
        this(type, status, reason, message, tone, List.of());
    }

    public static Verdict good(String type, boolean status, String message) {
        return new Verdict(type, text(status), Reasons.AS_EXPECTED, message, Tone.GOOD);
    }

    public static Verdict neutral(String type, boolean status, String reason, String message) {
        return new Verdict(type, text(status), reason, message, Tone.NEUTRAL);
    }

    public static Verdict bad(String type, boolean status, Problem problem) {
        return new Verdict(type, text(status), problem.reason(), problem.message(), Tone.BAD);
    }

    public static Verdict unknown(String type, String message) {
        return new Verdict(type, "Unknown", Reasons.STATUS_UNKNOWN, message, Tone.NEUTRAL);
    }

    /** True with the message if there is no problem; else False with the problem. */
    public static Verdict unless(Optional<Problem> problem, String type, String message) {
        return problem.map(found -> bad(type, false, found)).orElseGet(() -> good(type, true, message));
    }

    /** Repeats another resource's condition. */
    public static Verdict repeating(Condition condition, Tone tone) {
        return new Verdict(condition.type(), condition.status(), condition.reason(), condition.message(), tone);
    }

    /** A copy with another message. */
    public Verdict saying(String other) {
        return new Verdict(type, status, reason, other, tone, subjects);
    }

    public Verdict about(List<String> names) {
        return new Verdict(type, status, reason, message, tone, names);
    }

    private static String text(boolean status) {
        return status ? "True" : "False";
    }
}
