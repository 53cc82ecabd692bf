package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.controlplane.component.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Brings every stored Secret to the active key. A request is that key's name; for a key of the spec, also a space and the name of its Secret. */
final class EncryptionKeyRotation implements OperationHandler {

    static String writingKeyAt(Optional<Task> task) {
        return task.filter(it -> it.step() != Step.PUBLISH_KEYS)
                .map(it -> keyOf(it.request()))
                .orElse("");
    }

    @Override
    public Operation operation() {
        return Operation.ROTATE_ENCRYPTION_KEY;
    }

    @Override
    public Step firstStep() {
        return Step.PUBLISH_KEYS;
    }

    @Override
    public Optional<String> due(OperationContext turn) {
        // Every cluster has a key, so one that is still starting is not said to wait for a rotation.
        return turn.unhandled(
                operation(),
                turn.rolledOut()
                        .filter(unused -> turn.ledger().releases().isPresent())
                        .flatMap(EncryptionKeyRotation::request));
    }

    static Optional<String> request(RolledOut rolledOut) {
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
    public boolean yieldsTo(Task running, String request) {
        return true;
    }

    @Override
    public StepResult advance(OperationContext turn, Task task) {
        if (task.step() == Step.REWRITE_SECRETS) {
            return rewrite(turn, task);
        }
        if (!turn.isSettled(Component.API_SERVER)) {
            return StepResult.WAIT;
        }
        if (turn.site().isDraining(Component.API_SERVER)) {
            // It would write with a key that the next step takes for unused.
            return new StepResult.Wait("An old API server has yet to end.");
        }
        return switch (task.step()) {
            case PUBLISH_KEYS -> {
                turn.ledger().encryptedWith = "";
                yield StepResult.go(Step.SWITCH_KEYS);
            }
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

    private static StepResult rewrite(OperationContext turn, Task task) {
        boolean rewritten = turn.rolledOut()
                .flatMap(guest -> turn.jobs()
                        .once(
                                "rewrite " + task.began(),
                                fence -> guest.inGuest(fence, EncryptionKeyRotation::rewriteAll)))
                .isPresent();
        if (rewritten) {
            turn.ledger().encryptedWith = keyOf(task.request());
        }
        return StepResult.goIf(rewritten, Step.DROP_KEYS);
    }

    /** An API server stores an object that has another key even if nothing of it changes. */
    private static int rewriteAll(RemoteApi guest) {
        List<ObjectName> names = new ArrayList<>();
        guest.scan(Kind.SECRET, null, secret -> names.add(ObjectName.of(secret)));
        names.forEach(name -> ChangedMeanwhile.unless(() -> guest.touch(name)));
        return names.size();
    }

    static Optional<String> secretOf(String request) {
        return Stream.of(request.split(" ", 2)).skip(1).findFirst();
    }

    private static String keyOf(String request) {
        return request.split(" ", 2)[0];
    }
}
