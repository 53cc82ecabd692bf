package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.OperationStateBuilder;
import io.hostplane.controlplane.operation.state.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.StringUtils;

/** Decides which operations begin, moves each on by at most one step, and gives their conditions. It serves one reconcile. */
public final class OperationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(OperationRunner.class);

    /** A running operation is checked this often, for changes that no event reports, such as a version being installed. */
    private static final Duration RECHECK = Duration.ofSeconds(3);

    private static final String REPLACING = "The API server is stopped while etcd's data is replaced.";
    private static final String GIVEN_UP =
            "A restore was given up half way, so the API server stays stopped. Restore a backup, or recover the quorum again.";

    private final Effect.Interpreter interpreter;
    private final boolean savingKeys;
    private final Problems problems;
    private final Map<Operation, Verdict> verdicts = new EnumMap<>(Operation.class);
    private final Map<String, String> answered;
    private Observation observed;
    private final List<Instant> dueTimes = new ArrayList<>();

    /** The state to store, and what the status is to say. */
    public record Result(OperationState state, OperationsReport report) {}

    /** While {@code savingKeys}, a copy of the cluster's keys is on its way to the backup store, and rotations wait for it. */
    public OperationRunner(
            Observation observed, Effect.Interpreter interpreter, boolean savingKeys, Problems problems) {
        this.observed = observed.with(BackupPolicy.withClosing(observed));
        this.interpreter = interpreter;
        this.savingKeys = savingKeys;
        this.problems = problems;
        this.answered = StatusAnnotations.of(observed.controlPlane());
    }

    /** The arguments are the waiting times of a {@link SigningKeyRotation}. */
    public Result run(Duration issuerCacheTime, Duration signingKeyOverlap) {
        if (state().releases().isEmpty()
                && observed.rolledOut().isPresent()
                && observed.isServing(Component.API_SERVER)) {
            String release =
                    observed.rolledOut().orElseThrow().settings().target().release();
            update(next -> {
                next.releases = OperationState.Releases.of(release);
                next.accept(Operation.UPGRADE, release);
            });
        }
        // Of the operations that are requested at once, the earlier one in this list begins first.
        List.of(
                        new Restore(),
                        new QuorumRecovery(),
                        new MemberReplacement(),
                        new Upgrade(),
                        new EncryptionKeyRotation(),
                        new SigningKeyRotation(issuerCacheTime, signingKeyOverlap),
                        new CaRotation(),
                        new KubeconfigRevocation(),
                        new Backup())
                .forEach(this::runAlone);
        // A failed upgrade concerns the whole control plane: the spec asks for a release that does not run.
        Optional.ofNullable(verdicts.get(Operation.UPGRADE))
                .filter(verdict -> verdict.tone() == Verdict.Tone.BAD)
                .ifPresent(verdict -> problems.add(new Problem(
                        verdict.reason().equals(Reasons.REFUSED) ? Reasons.INVALID_CONFIGURATION : verdict.reason(),
                        verdict.message())));
        Optional<Hibernation> decided = problems.attempt(() -> Hibernation.decide(observed, verdicts));
        decided.ifPresent(it -> update(next -> next.asleep = it.asleep()));
        OperationsReport report = report(decided.flatMap(Hibernation::verdict));
        return new Result(state(), report);
    }

    private OperationsReport report(Optional<Verdict> hibernation) {
        OperationState state = state();
        boolean reportsRelease = observed.controlPlane().status().releaseImage() != null
                || (observed.isSettled() && stopped(state).isEmpty());
        Optional<String> underWay = Stream.concat(
                        verdicts.entrySet().stream()
                                .filter(it -> it.getKey() != Operation.BACKUP && !state.asleep())
                                .map(Map.Entry::getValue),
                        hibernation.stream())
                .filter(verdict -> verdict.reason().equals(Reasons.IN_PROGRESS)
                        || verdict.reason().equals(Reasons.POSTPONED))
                .min(Comparator.comparing(verdict -> verdict.reason().equals(Reasons.POSTPONED)))
                .map(Verdict::message);
        if (!state.tasks().isEmpty() && !state.asleep()) {
            dueTimes.add(observed.now().plus(RECHECK));
        }
        return new OperationsReport(
                Stream.concat(verdicts.values().stream(), hibernation.stream()).toList(),
                answered,
                reportsRelease ? state.releases().map(OperationState.Releases::completed) : Optional.empty(),
                underWay,
                stopped(state),
                dueTimes.stream().min(Comparator.naturalOrder()));
    }

    /** Returns why the API server is not to run. */
    public static Optional<Problem> stopped(OperationState state) {
        if (state.asleep()) {
            return Optional.of(new Problem(
                    Reasons.HIBERNATED,
                    "The cluster is hibernated. Remove the annotation %s to wake it.".formatted(Operation.HIBERNATE)));
        }
        if (!state.incomplete()) {
            return Optional.empty();
        }
        return Optional.of(
                state.rebuilding().isPresent()
                        ? new Problem(Reasons.WAITING_FOR_AVAILABLE, REPLACING)
                        : new Problem(Reasons.ETCD_DATA_LOST, GIVEN_UP));
    }

    /** A failure shows in the operation's own condition, and holds no other operation up. */
    private void runAlone(OperationHandler handler) {
        Operation operation = handler.operation();
        Problems own = new Problems();
        own.run(() -> step(handler).ifPresent(verdict -> verdicts.put(operation, verdict)));
        own.combined().ifPresent(fault -> {
            String message = prefix(operation, state().task(operation).map(Task::request)) + fault.message();
            verdicts.put(operation, Verdict.bad(operation.condition(), false, new Problem(fault.reason(), message)));
        });
    }

    private Optional<Verdict> step(OperationHandler handler) {
        OperationState state = state();
        Operation operation = handler.operation();
        Optional<Task> running = state.task(operation);
        Optional<String> requested = handler.due(observed);
        Optional<String> due = running.isEmpty() || handler.isReplaceable() ? requested : Optional.empty();
        Optional<String> request = due.or(() -> running.map(Task::request));
        noteAnswer(operation, due);
        if (request.isEmpty()) {
            handler.nextDue(observed).ifPresent(dueTimes::add);
            Optional<OperationState.Outcome> refusal =
                    state.overLimit(operation, observed.controlPlane(), observed.now());
            if (refusal.isPresent()) {
                noteAnswer(operation, refusal.map(OperationState.Outcome::request));
                return refusal.map(outcome -> verdict(operation, outcome));
            }
            return state.outcome(operation)
                    .map(outcome -> verdict(operation, outcome))
                    .map(last -> explainRepeated(operation, last));
        }
        Optional<String> obstacle = Precedence.obstacle(operation, state);
        if (obstacle.isPresent()) {
            return Optional.of(Verdict.neutral(
                    operation.condition(),
                    false,
                    Reasons.POSTPONED,
                    prefix(operation, request)
                            + "%s waits until %s."
                                    .formatted(StringUtils.capitalize(operation.title()), obstacle.get())));
        }
        if (due.isPresent()) {
            observed = observed.with(handler.begin(observed, due.get()));
            return Optional.of(enter(
                    operation, new Task(due.get(), handler.firstStep(), observed.now(), observed.now(), Map.of())));
        }
        Task task = running.orElseThrow();
        if (savingKeys && Precedence.waitsForSavedKeys(operation)) {
            return Optional.of(inProgress(operation, task, ""));
        }
        StepResult.Resolved resolved = handler.advance(observed, task).resolve(observed, interpreter);
        observed = observed.with(resolved.state());
        StepResult next = resolved.result();
        if (next instanceof StepResult.Go go) {
            return Optional.of(enter(operation, task.at(go.step(), go.notes(), observed.now())));
        }
        if (next instanceof StepResult.End end) {
            OperationState.Outcome outcome =
                    new OperationState.Outcome(task.request(), end.done(), end.message(), observed.now());
            update(ended -> {
                ended.tasks.remove(operation);
                ended.outcomes.put(operation, outcome);
            });
            return Optional.of(verdict(operation, outcome));
        }
        return Optional.of(inProgress(operation, task, ((StepResult.Wait) next).detail()));
    }

    /** Tells programs which request the condition is about. A request that Hostplane makes by itself is not named. */
    private void noteAnswer(Operation operation, Optional<String> due) {
        Optional<String> latest =
                due.or(() -> Optional.ofNullable(state().handled().get(operation)));
        if (operation == Operation.ROTATE_ENCRYPTION_KEY) {
            latest.flatMap(EncryptionKeyRotation::secretOf)
                    .ifPresent(secret -> answered.put(StatusAnnotations.ENCRYPTION_KEY, secret));
        }
        StatusAnnotations.answered(operation).ifPresent(annotation -> {
            if (latest.isEmpty()) {
                answered.remove(annotation);
            }
            operation
                    .requestIn(observed.controlPlane())
                    .filter(asked -> latest.equals(Optional.of(asked)))
                    .ifPresent(asked -> answered.put(annotation, Operation.quoted(asked)));
        });
    }

    /** The annotation may have gone back to an earlier value, as when an old manifest is applied again. */
    private Verdict explainRepeated(Operation operation, Verdict last) {
        return operation
                .requestIn(observed.controlPlane())
                .filter(asked -> !asked.equals(state().handled().get(operation)))
                .map(asked -> new Verdict(
                        last.type(),
                        last.status(),
                        last.reason(),
                        "%s The annotation's present value, '%s', was answered earlier, and is not carried out again."
                                .formatted(last.message(), Operation.quoted(asked)),
                        last.tone()))
                .orElse(last);
    }

    private Verdict enter(Operation operation, Task task) {
        LOG.info(
                "{}: {}", StringUtils.capitalize(operation.title()), task.step().doing());
        update(next -> next.tasks.put(operation, task));
        return inProgress(operation, task, "");
    }

    private OperationState state() {
        return observed.state();
    }

    private void update(Consumer<OperationStateBuilder> changes) {
        observed = observed.with(state().with(changes));
    }

    private static Verdict inProgress(Operation operation, Task task, String detail) {
        String subject = switch (operation) {
            case UPGRADE -> "Upgrading to " + task.request() + ". ";
            case ROTATE_ENCRYPTION_KEY -> "Rotating the encryption key. ";
            case REPLACE_MEMBER -> "Replacing " + task.request() + ". ";
            default -> Operation.answering(task.request());
        };
        return Verdict.neutral(
                operation.condition(),
                false,
                Reasons.IN_PROGRESS,
                (subject + task.step().doing() + ". " + detail).strip());
    }

    private static Verdict verdict(Operation operation, OperationState.Outcome outcome) {
        String message = prefix(operation, Optional.of(outcome.request())) + outcome.message();
        return outcome.done()
                ? Verdict.good(operation.condition(), true, message)
                : Verdict.bad(operation.condition(), false, new Problem(Reasons.REFUSED, message));
    }

    private static String prefix(Operation operation, Optional<String> request) {
        return operation.annotation().isPresent()
                ? request.map(Operation::answering).orElse("")
                : "";
    }
}
