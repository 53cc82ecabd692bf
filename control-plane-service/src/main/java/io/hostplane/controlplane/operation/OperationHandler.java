package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import java.time.Instant;
import java.util.Optional;

/** The steps of one operation. Each can be repeated, since a crash may come before its end is stored. */
interface OperationHandler {

    Operation operation();

    Step firstStep();

    /** A request that has not been taken up. */
    default Optional<String> due(OperationContext turn) {
        return turn.unhandled(operation(), operation().requestIn(turn.controlPlane()));
    }

    /** Whether a new request takes this one's place. If not, it waits for its end. */
    default boolean yieldsTo(Task running, String request) {
        return false;
    }

    default void begin(OperationContext turn, String request) {
        turn.ledger().take(operation(), request);
    }

    StepResult advance(OperationContext turn, Task task);

    /** When one may fall due with no event to tell. */
    default Instant nextDue(OperationContext turn) {
        return Instant.MAX;
    }
}
