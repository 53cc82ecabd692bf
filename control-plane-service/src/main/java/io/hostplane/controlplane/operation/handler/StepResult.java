package io.hostplane.controlplane.operation.handler;

import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a step decides: to wait, to go to another step or to end, perhaps after effects and with a new state. A step that fails throws a
 * {@link Problem}, and is tried again.
 */
sealed interface StepResult {
    record Wait(String detail) implements StepResult {}

    record Go(Step step, Map<String, String> notes) implements StepResult {}

    record End(boolean done, String message) implements StepResult {}

    /** Asks for an effect, and decides the rest from its result. */
    record Perform<T>(Effect<T> effect, Function<T, StepResult> then) implements StepResult {}

    record Update(OperationState state, StepResult then) implements StepResult {}

    /** The next state, and a result that is a {@link Wait}, a {@link Go} or an {@link End}. */
    record Resolved(OperationState state, StepResult result) {}

    static StepResult waiting() {
        return new Wait("");
    }

    static StepResult go(Step step) {
        return new Go(step, Map.of());
    }

    static StepResult goIf(boolean ready, Step step) {
        return ready ? go(step) : waiting();
    }

    static StepResult done(String message) {
        return new End(true, message);
    }

    static StepResult refuse(String message) {
        return new End(false, message);
    }

    /** Waits until the effect's job has a result. */
    static <T> StepResult await(Effect<Optional<T>> effect, Function<T, StepResult> then) {
        return new Perform<>(effect, result -> result.map(then).orElse(waiting()));
    }

    /** Makes this result depend on an effect: the step waits until that has been done. */
    default StepResult after(Effect<Boolean> effect) {
        return new Perform<>(effect, finished -> finished ? this : waiting());
    }

    default StepResult with(OperationState next) {
        return new Update(next, this);
    }

    /** Has the effects carried out, in order. If one fails, the state stays as it was. */
    default Resolved resolve(Observation observed, Effect.Interpreter interpreter) {
        if (this instanceof Update update) {
            return update.then().resolve(observed.with(update.state()), interpreter);
        }
        if (this instanceof Perform<?> perform) {
            return resume(perform, observed, interpreter).resolve(observed, interpreter);
        }
        return new Resolved(observed.state(), this);
    }

    private static <T> StepResult resume(Perform<T> perform, Observation observed, Effect.Interpreter interpreter) {
        return perform.then().apply(interpreter.perform(perform.effect(), observed));
    }
}
