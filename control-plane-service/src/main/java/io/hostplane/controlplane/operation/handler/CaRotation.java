package io.hostplane.controlplane.operation.handler;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.Operation;
import io.hostplane.api.contract.Names;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.secret.Authority;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Replaces every CA, so that each party trusts the new one before it meets a certificate of it. */
final class CaRotation implements OperationHandler {
    private static final Set<Step> OVERLAP =
            Set.of(Step.PUBLISH_KEYS, Step.SWITCH_CLIENTS, Step.AWAIT_NODES, Step.SWITCH_SERVERS);
    private static final String UNFINISHED = "unfinished";
    private static final int NAMED_NODES = 20;

    /** For so long the Nodes are listed often. After that the rotation probably waits for a person. */
    private static final Duration WHILE_FRESH = Duration.ofMinutes(10);

    @Override
    public Operation operation() {
        return Operation.ROTATE_CA;
    }

    @Override
    public Step firstStep() {
        return Step.MAKE_KEYS;
    }

    /** A rotation is also due if a restore has brought one back half done, and in the last tenth of a CA's life. */
    @Override
    public Optional<String> due(Observation observed) {
        Optional<String> requested = OperationHandler.super.due(observed);
        if (requested.isPresent()
                || observed.state().task(operation()).isPresent()
                || observed.rolledOut().isEmpty()) {
            return requested;
        }
        if (observed.lookups().hasTwoCas()) {
            return Optional.of(UNFINISHED);
        }
        return observed.now().isBefore(nextDue(observed).orElseThrow()) ? Optional.empty() : Optional.of("expiring");
    }

    @Override
    public OperationState begin(Observation observed, String request) {
        return OperationHandler.super.due(observed).isPresent()
                ? OperationHandler.super.begin(observed, request)
                : observed.state();
    }

    @Override
    public Optional<Instant> nextDue(Observation observed) {
        return observed.rolledOut().map(it -> it.secrets().rotateAt());
    }

    @Override
    public StepResult advance(Observation observed, Task task) {
        if (observed.rolledOut().isEmpty()) {
            return new StepResult.Wait("It waits until what blocks the control plane is put right.");
        }
        Lookups keys = observed.lookups();
        if (OVERLAP.contains(task.step()) && keys.hasExpiredCa(observed.now())) {
            // With an expired CA the cluster is down already, so trusting both CAs protects nothing.
            return StepResult.go(Step.DROP_KEYS);
        }
        // A Secret that was lost may have come back as it was a step earlier.
        if (OVERLAP.contains(task.step()) && keys.successorCas() < Authority.values().length) {
            return StepResult.go(Step.MAKE_KEYS);
        }
        if (task.step() == Step.SETTLE && keys.successorCas() > 0) {
            return StepResult.go(Step.DROP_KEYS);
        }
        return switch (task.step()) {
            case MAKE_KEYS -> StepResult.go(Step.PUBLISH_KEYS).after(new Effect.AddCas());
            case PUBLISH_KEYS -> StepResult.goIf(observed.isSettled(), Step.SWITCH_CLIENTS);
            case SWITCH_CLIENTS -> StepResult.goIf(observed.isSettled(), Step.AWAIT_NODES);
            case AWAIT_NODES -> awaitNodes(observed, task);
            case SWITCH_SERVERS -> StepResult.goIf(observed.isSettled(), Step.DROP_KEYS);
            case DROP_KEYS -> StepResult.go(Step.SETTLE).after(new Effect.DropOldCas());
            case SETTLE ->
                observed.isSettled()
                        ? StepResult.done("Only the new CAs are trusted. Fetch the kubeconfig again.")
                        : StepResult.waiting();
            default -> throw task.hasNoSuchStep();
        };
    }

    private static StepResult awaitNodes(Observation observed, Task task) {
        Duration interval =
                Duration.ofSeconds(task.stepBegan().plus(WHILE_FRESH).isAfter(observed.now()) ? 3 : 30);
        return StepResult.await(
                new Effect.MoveNodesToNewCa(task.began(), interval),
                nodes -> nodes.isEmpty()
                        ? StepResult.go(Step.SWITCH_SERVERS)
                        : new StepResult.Wait(advice(nodes, HostedClusters.keyOf(observed.controlPlane()))));
    }

    private static String advice(List<Effect.OutdatedNode> nodes, String cluster) {
        String pool = nodes.stream()
                .map(Effect.OutdatedNode::pool)
                .filter(Names::isName)
                .findFirst()
                .orElse("POOL");
        return "These trust the old CA alone: %s%s. A pool with machines replaces them by itself. Rejoin any other with: hostplane user-data %s -n %s --rejoin | ssh NODE sudo sh. Delete the Node of a machine that is gone."
                .formatted(
                        nodes.stream()
                                .limit(NAMED_NODES)
                                .map(Effect.OutdatedNode::name)
                                .collect(joining(", ")),
                        nodes.size() > NAMED_NODES ? " and %d more".formatted(nodes.size() - NAMED_NODES) : "",
                        pool,
                        cluster.split("/", 2)[0]);
    }
}
