package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import java.util.Optional;
import java.util.stream.Stream;

/** Brings every stored Secret to the active key. A request is that key's name; for a key of the spec, also a space and the name of its Secret. */
public final class EncryptionKeyRotation implements OperationHandler {

    @Override
    public Operation operation() {
        return Operation.ROTATE_ENCRYPTION_KEY;
    }

    @Override
    public Step firstStep() {
        return Step.PUBLISH_KEYS;
    }

    @Override
    public Optional<String> due(Observation observed) {
        // Every cluster has a key, so one that is still starting is not said to wait for a rotation.
        if (observed.state().releases().isEmpty()) {
            return Optional.empty();
        }
        return observed.unhandled(operation(), observed.rolledOut().flatMap(EncryptionKeyRotation::request));
    }

    public static Optional<String> request(RolledOut rolledOut) {
        return rolledOut
                .secrets()
                .activeKey()
                .map(key -> key
                        + rolledOut.settings().encryptionKeySecrets().stream()
                                .findFirst()
                                .map(secret -> " " + secret)
                                .orElse(""));
    }

    @Override
    public boolean isReplaceable() {
        return true;
    }

    @Override
    public StepResult advance(Observation observed, Task task) {
        if (task.step() == Step.REWRITE_SECRETS) {
            return rewrite(observed, task);
        }
        if (!observed.isSettled(Component.API_SERVER)) {
            return StepResult.waiting();
        }
        if (observed.lookups().isApiServerDraining()) {
            // That server would write with a key that the next step takes for unused.
            return new StepResult.Wait("An old API server has yet to end.");
        }
        return switch (task.step()) {
            case PUBLISH_KEYS ->
                StepResult.go(Step.SWITCH_KEYS).with(observed.state().with(next -> next.encryptedWith = ""));
            case SWITCH_KEYS -> StepResult.go(Step.REWRITE_SECRETS);
            case DROP_KEYS ->
                StepResult.done(secretOf(task.request())
                        .map(
                                "All are encrypted with the key in Secret %s. Earlier keys may be deleted, once spec.secretEncryption no longer names them."
                                        ::formatted)
                        .orElse("Every Secret is encrypted with the cluster's own key."));
            default -> throw task.hasNoSuchStep();
        };
    }

    private static StepResult rewrite(Observation observed, Task task) {
        if (observed.rolledOut().isEmpty()) {
            return StepResult.waiting();
        }
        return StepResult.go(Step.DROP_KEYS)
                .with(observed.state().with(next -> next.encryptedWith = OperationState.keyOf(task.request())))
                .after(new Effect.RewriteSecrets(task.began()));
    }

    static Optional<String> secretOf(String request) {
        return Stream.of(request.split(" ", 2)).skip(1).findFirst();
    }
}
