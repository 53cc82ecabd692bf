package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import java.time.Instant;
import java.util.Optional;

/** The steps of one operation, as pure functions. Each step can be repeated, since a crash may come before its end is stored. */
interface OperationHandler {

    Operation operation();

    Step firstStep();

    /** Returns a request that has not been accepted yet. */
    default Optional<String> due(Observation observed) {
        return observed.unhandled(operation(), operation().requestIn(observed.controlPlane()));
    }

    /** Whether a new request takes the place of a running one. Otherwise it waits for that one's end. */
    default boolean isReplaceable() {
        return false;
    }

    /** Returns the state in which the request is accepted. */
    default OperationState begin(Observation observed, String request) {
        return observed.state().with(next -> next.accept(operation(), request));
    }

    StepResult advance(Observation observed, Task task);

    /** Returns when the operation falls due by the clock, which no event would report. */
    default Optional<Instant> nextDue(Observation observed) {
        return Optional.empty();
    }
}
