package io.hostplane.controlplane.operation;

import java.util.Map;

/** What comes of one look at an operation. A fault, after which it is tried again, is a {@link Problem}. */
sealed interface StepResult {
    StepResult WAIT = new Wait("");

    record Wait(String detail) implements StepResult {}

    record Go(Step step, Map<String, String> notes) implements StepResult {}

    record End(boolean done, String message) implements StepResult {}

    static StepResult go(Step step) {
        return new Go(step, Map.of());
    }

    static StepResult goIf(boolean ready, Step step) {
        return ready ? go(step) : WAIT;
    }

    static StepResult done(String message) {
        return new End(true, message);
    }

    static StepResult refuse(String message) {
        return new End(false, message);
    }
}
