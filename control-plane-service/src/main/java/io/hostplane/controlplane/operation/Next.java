package io.hostplane.controlplane.operation;

import java.util.Map;

/** What comes of one look at an operation. A fault, after which it is tried again, is a {@link Problem}. */
sealed interface Next {
    Next WAIT = new Wait("");

    record Wait(String detail) implements Next {}

    record Go(Step step, Map<String, String> notes) implements Next {}

    record End(boolean done, String message) implements Next {}

    static Next go(Step step) {
        return new Go(step, Map.of());
    }

    static Next goIf(boolean ready, Step step) {
        return ready ? go(step) : WAIT;
    }

    static Next done(String message) {
        return new End(true, message);
    }

    static Next refuse(String message) {
        return new End(false, message);
    }
}
