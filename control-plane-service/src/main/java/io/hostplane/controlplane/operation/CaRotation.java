package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.pki.Pki;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Replaces every CA, so that each party trusts the new one before it meets a certificate of it. */
record CaRotation(Pki pki) implements OperationHandler {
    private static final Set<Step> OVERLAP =
            Set.of(Step.PUBLISH_KEYS, Step.SWITCH_CLIENTS, Step.AWAIT_NODES, Step.SWITCH_SERVERS);
    private static final String UNFINISHED = "unfinished";
    private static final Duration WHILE_FRESH = Duration.ofMinutes(10);

    static RolloutTarget.Trust trustAt(Optional<Task> task) {
        return switch (task.map(Task::step).orElse(Step.MAKE_KEYS)) {
            case SWITCH_CLIENTS, AWAIT_NODES -> RolloutTarget.Trust.NEW_CLIENTS;
            case SWITCH_SERVERS, DROP_KEYS -> RolloutTarget.Trust.NEW_SERVERS;
            default -> RolloutTarget.Trust.BOTH_TRUSTED;
        };
    }

    @Override
    public Operation operation() {
        return Operation.ROTATE_CA;
    }

    @Override
    public Step firstStep() {
        return Step.MAKE_KEYS;
    }

    /** Also for one that a restore has brought back half done, and in the last tenth of a CA's life. */
    @Override
    public Optional<String> due(OperationContext turn) {
        return OperationHandler.super
                .due(turn)
                .or(() -> Optional.of(turn)
                        .filter(it -> it.ledger().task(operation()).isEmpty()
                                && it.rolledOut().isPresent())
                        .flatMap(it -> it.rotations().hasTwoCas()
                                ? Optional.of(UNFINISHED)
                                : Optional.of("expiring")
                                        .filter(unused -> !it.now().isBefore(nextDue(it)))));
    }

    @Override
    public void begin(OperationContext turn, String request) {
        OperationHandler.super.due(turn).ifPresent(asked -> turn.ledger().take(operation(), asked));
    }

    @Override
    public Instant nextDue(OperationContext turn) {
        return turn.rolledOut().map(it -> it.secrets().rotateAt()).orElse(Instant.MAX);
    }

    @Override
    public StepResult advance(OperationContext turn, Task task) {
        if (turn.rolledOut().isEmpty()) {
            return new StepResult.Wait("It waits until what blocks the control plane is put right.");
        }
        Rotations keys = turn.rotations();
        if (OVERLAP.contains(task.step()) && keys.hasExpiredCa(turn.now())) {
            // Nothing works that an overlap could spare.
            return StepResult.go(Step.DROP_KEYS);
        }
        // A Secret that was lost may have come back as it was a step earlier.
        if (OVERLAP.contains(task.step()) && keys.successors() < Authority.values().length) {
            return StepResult.go(Step.MAKE_KEYS);
        }
        if (task.step() == Step.SETTLE && keys.successors() > 0) {
            return StepResult.go(Step.DROP_KEYS);
        }
        return switch (task.step()) {
            case MAKE_KEYS -> {
                keys.addCas(pki);
                yield StepResult.go(Step.PUBLISH_KEYS);
            }
            case PUBLISH_KEYS -> StepResult.goIf(turn.isSettled(), Step.SWITCH_CLIENTS);
            case SWITCH_CLIENTS -> StepResult.goIf(turn.isSettled(), Step.AWAIT_NODES);
            case AWAIT_NODES -> awaitNodes(turn, task, keys.announceToNodes());
            case SWITCH_SERVERS -> StepResult.goIf(turn.isSettled(), Step.DROP_KEYS);
            case DROP_KEYS -> {
                keys.announceToNodes();
                keys.dropOldCas();
                yield StepResult.go(Step.SETTLE);
            }
            case SETTLE ->
                turn.isSettled()
                        ? StepResult.done("Only the new CAs are trusted. Fetch the kubeconfig again.")
                        : StepResult.WAIT;
            default -> throw task.hasNoSuchStep();
        };
    }

    private static StepResult awaitNodes(OperationContext turn, Task task, X509Certificate root) {
        RolledOut guest = turn.rolledOut().orElseThrow();
        Duration interval =
                Duration.ofSeconds(task.stepBegan().plus(WHILE_FRESH).isAfter(turn.now()) ? 3 : 30);
        return turn.jobs()
                .every(
                        interval,
                        "nodes " + task.began(),
                        fence -> guest.inGuest(fence, api -> new NodeCaProgress(api, root).remaining()))
                .<StepResult>map(nodes -> nodes.isEmpty()
                        ? StepResult.go(Step.SWITCH_SERVERS)
                        : new StepResult.Wait(NodeCaProgress.advice(nodes, turn.cluster())))
                .orElse(StepResult.WAIT);
    }
}
