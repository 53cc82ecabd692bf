package io.hostplane.common.reconcile;

import io.hostplane.common.status.Problem;

/** How a {@link Step} ended. Any result but {@link Done} skips the remaining steps, unless the step fails alone. */
public sealed interface StepResult {
    StepResult DONE = new Done();

    /** The next step may run. */
    record Done() implements StepResult {}

    /** Something is not there yet, such as "a router to admit the Route". The status is written, and can say so. */
    record Waiting(String what) implements StepResult {}

    /**
     * An answer is on its way and will trigger the next reconciliation, such as "the registry". The status stays as it is, and a
     * dry run counts as incomplete.
     */
    record Pending(String what) implements StepResult {}

    /** A step that throws a {@link Problem} has this result too. */
    record Failed(Problem problem) implements StepResult {}

    static StepResult waitingFor(String what) {
        return new Waiting(what);
    }

    static StepResult pending(String what) {
        return new Pending(what);
    }

    static StepResult failed(Problem problem) {
        return new Failed(problem);
    }
}
