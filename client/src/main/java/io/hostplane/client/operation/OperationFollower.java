package io.hostplane.client.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.client.ClientException;
import io.hostplane.client.Outcome;
import io.hostplane.client.Pause;
import io.hostplane.client.Progress;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.text.PlainText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reports the progress of a request until it is done, is refused or times out. */
final class OperationFollower {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    /** A service's stale cache can hold a request up for a moment, so the wait gives up only after this time. */
    private static final Duration BLOCKED_GRACE = Duration.ofSeconds(5);

    /** While one of these conditions is false, a request may never reach the control plane. */
    private static final List<String> BLOCKING_CONDITIONS =
            List.of(ConditionTypes.RECONCILIATION_ACTIVE, ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION);

    private final TargetCluster target;
    private final WaitPolicy policy;
    private final Progress progress;

    OperationFollower(TargetCluster target, WaitPolicy policy) {
        this.target = target;
        this.policy = policy;
        this.progress = target.management().progress();
    }

    /** Sets the operation's annotation, and follows the answer to that value. */
    Outcome request(Operation operation, String value) {
        target.annotate(operation.annotation().orElseThrow(), value);
        return follow(operation.title(), cluster -> reply(cluster, operation, value));
    }

    /** Returns empty until the status answers this value of the operation's request annotation. */
    static Optional<Reply> reply(Unstructured cluster, Operation operation, String value) {
        String annotation = operation.annotation().orElseThrow();
        Optional<String> asked = cluster.annotation(annotation);
        boolean answered = StatusAnnotations.answered(operation)
                .flatMap(cluster::annotation)
                .equals(Optional.of(Operation.quoted(value)));
        if (answered && asked.orElse(value).equals(value)) {
            return cluster.condition(operation.condition())
                    .map(condition -> new Reply(condition.phase(), condition.message()));
        }
        return asked.equals(Optional.of(value))
                ? Optional.empty()
                : Optional.of(Reply.superseded("The annotation " + annotation));
    }

    /**
     * Polls the cluster until the reader finds a final reply.
     *
     * @param reader returns empty until the status answers this very request
     */
    Outcome follow(String title, Function<Unstructured, Optional<Reply>> reader) {
        progress.step("Asked HostedCluster %s for %s".formatted(target.cluster().key(), title));
        Instant deadline = policy.deadline();
        Instant lastUnblocked = Instant.now();
        while (policy.waits()) {
            Unstructured cluster = target.reread();
            Optional<Reply> reply = reader.apply(cluster);
            OperationPhase phase = reply.map(Reply::phase).orElse(OperationPhase.WAITING);
            Optional<String> message = reply.map(it -> PlainText.of(it.message()));
            if (phase == OperationPhase.REFUSED) {
                throw new ClientException("HostedCluster %s does not carry out %s. %s"
                        .formatted(cluster.key(), title, message.orElseThrow()));
            }
            message.map(text -> phase == OperationPhase.FAILING ? "Failed, and is tried again: " + text : text)
                    .ifPresent(progress::step);
            if (phase == OperationPhase.DONE) {
                progress.step("Done");
                return new Outcome.Done();
            }
            Instant now = Instant.now();
            boolean blocked = reply.isEmpty()
                    && (cluster.isStuck()
                            || BLOCKING_CONDITIONS.stream()
                                    .anyMatch(type -> cluster.when(type, false).isPresent()));
            lastUnblocked = blocked ? lastUnblocked : now;
            if (now.isAfter(lastUnblocked.plus(BLOCKED_GRACE))) {
                return new Outcome.Unfinished(
                        "It has not begun. The request stays, and is taken up once this is mended:",
                        target.management().explain(cluster));
            }
            if (now.isAfter(deadline)) {
                return new Outcome.Unfinished(
                        "It is not done yet. The request stays, and goes on without this command.",
                        target.management().explain(cluster));
            }
            Pause.of(POLL_INTERVAL);
        }
        return new Outcome.Submitted();
    }
}
