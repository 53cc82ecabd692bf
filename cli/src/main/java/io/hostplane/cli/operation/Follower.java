package io.hostplane.cli.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.cli.Progress;
import io.hostplane.cli.client.Exit;
import io.hostplane.cli.client.Terminal;
import io.hostplane.cli.client.WaitOptions;
import io.hostplane.cli.status.ExplainCommand;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import io.hostplane.local.Poll;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Shows how a request fares, until it is done, refused or out of time. */
final class Follower {
    private static final Duration PACE = Duration.ofMillis(200);

    /** A cache that lags can hold a request up for a moment. */
    private static final Duration HELD_FOR_GOOD = Duration.ofSeconds(5);

    /** While one of these is false, a request may never reach the control plane. */
    private static final List<String> HOLDS =
            List.of(ConditionTypes.RECONCILIATION_ACTIVE, ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION);

    private final Subject subject;
    private final WaitOptions options;
    private final Progress progress = new Progress();

    Follower(Subject subject, WaitOptions options) {
        this.subject = subject;
        this.options = options;
    }

    /** Sets the operation's annotation, and follows the answer to that value. */
    int request(Operation operation, String value) {
        subject.annotate(operation.annotation().orElseThrow(), value);
        return follow(operation.title(), cluster -> reply(cluster, operation, value));
    }

    /** Nothing until the status answers that value of the operation's annotation. */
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
     * Returns the exit code.
     *
     * @param reader gives nothing until the status answers this very request
     */
    int follow(String title, Function<Unstructured, Optional<Reply>> reader) {
        progress.accept(
                "Asked HostedCluster %s for %s".formatted(subject.cluster().key(), title));
        Instant deadline = options.deadline();
        Instant lastFree = Instant.now();
        while (options.waits()) {
            Unstructured cluster = subject.reread();
            Optional<Reply> reply = reader.apply(cluster);
            OperationPhase phase = reply.map(Reply::phase).orElse(OperationPhase.WAITING);
            Optional<String> message = reply.map(it -> Terminal.plain(it.message()));
            if (phase == OperationPhase.REFUSED) {
                throw new LocalException("HostedCluster %s does not carry out %s. %s"
                        .formatted(cluster.key(), title, message.orElseThrow()));
            }
            message.map(text -> phase == OperationPhase.FAILING ? "Failed, and is tried again: " + text : text)
                    .ifPresent(progress);
            if (phase == OperationPhase.DONE) {
                progress.accept("Done");
                break;
            }
            Instant now = Instant.now();
            boolean held = reply.isEmpty()
                    && (cluster.isStuck()
                            || HOLDS.stream()
                                    .anyMatch(type -> cluster.when(type, false).isPresent()));
            lastFree = held ? lastFree : now;
            if (now.isAfter(lastFree.plus(HELD_FOR_GOOD))) {
                return ExplainCommand.giveUp(
                        subject.management(),
                        cluster,
                        "It has not begun. The request stays, and is taken up once this is mended:");
            }
            if (now.isAfter(deadline)) {
                return ExplainCommand.giveUp(
                        subject.management(),
                        cluster,
                        "It is not done yet. The request stays, and goes on without this command.");
            }
            Poll.pause(PACE);
        }
        return Exit.FINE;
    }
}
