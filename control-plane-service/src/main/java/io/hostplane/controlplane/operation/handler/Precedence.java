package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.operation.state.OperationState;
import java.util.Optional;
import java.util.Set;

/** Says which operations collide. A restore goes before all, since it may be what the others wait for. */
final class Precedence {
    /** These run one at a time, since each restarts the components or changes their keys. */
    private static final Set<Operation> CHANGES = Set.of(
            Operation.UPGRADE, Operation.ROTATE_CA, Operation.ROTATE_SIGNING_KEY, Operation.ROTATE_ENCRYPTION_KEY);

    private Precedence() {}

    /** Whether the operation's steps rely on new keys, which must be in the store first. */
    static boolean waitsForSavedKeys(Operation operation) {
        return CHANGES.contains(operation) && operation != Operation.UPGRADE;
    }

    /** Returns what the operation must wait for, whether it has begun or not. */
    static Optional<String> obstacle(Operation operation, OperationState state) {
        if (state.asleep()) {
            return Optional.of("the cluster is woken");
        }
        // A restore takes a recovery's place.
        Optional<Operation> ahead =
                state.rebuilding().filter(other -> other != operation && operation != Operation.RESTORE);
        if (ahead.isEmpty() && CHANGES.contains(operation)) {
            ahead = state.tasks().keySet().stream()
                    .filter(other -> other != operation && CHANGES.contains(other))
                    .findFirst();
        }
        if (ahead.isPresent() || operation == Operation.RESTORE || operation == Operation.RECOVER_QUORUM) {
            return ahead.map(other -> other.title() + " has ended");
        }
        if (state.incomplete()) {
            return Optional.of("a backup is restored");
        }
        return state.releases().isEmpty() ? Optional.of("the cluster has started") : Optional.empty();
    }
}
