package io.hostplane.controlplane.operation;

import static java.util.Objects.requireNonNull;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.component.Component;
import io.hostplane.support.spec.Specs;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.StringUtils;

/** Moves each operation on by at most one step, and gives its condition. */
final class OperationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(OperationRunner.class);

    /** For what no event reports, such as a version being installed. */
    private static final Duration RECHECK = Duration.ofSeconds(3);

    private static final String REPLACING = "The API server is stopped while etcd's data is replaced.";
    private static final String GIVEN_UP =
            "A restore was given up half way, so the API server stays stopped. Restore a backup, or recover the quorum again.";

    private final OperationContext turn;
    private final OperationState ledger;
    private final boolean savingKeys;
    private final Problems problems;
    private final Map<Operation, Verdict> verdicts = new EnumMap<>(Operation.class);
    private final Map<String, String> answered;
    private Instant nextPass = Instant.MAX;

    OperationRunner(OperationContext turn, boolean savingKeys, Problems problems) {
        this.savingKeys = savingKeys;
        this.turn = turn;
        this.ledger = turn.ledger();
        this.problems = problems;
        this.answered = StatusAnnotations.of(turn.controlPlane());
    }

    OperationsReport run(List<OperationHandler> procedures) {
        if (ledger.releases().isEmpty() && turn.rolledOut().isPresent() && turn.isServing(Component.API_SERVER)) {
            String release = turn.rolledOut().orElseThrow().settings().target().release();
            ledger.releases = OperationState.Releases.of(release);
            ledger.take(Operation.UPGRADE, release);
        }
        for (OperationHandler procedure : procedures) {
            Operation operation = procedure.operation();
            Problems own = new Problems();
            own.attempt(() -> look(procedure))
                    .flatMap(verdict -> verdict)
                    .ifPresent(verdict -> verdicts.put(operation, verdict));
            own.combined()
                    .ifPresent(fault -> verdicts.put(
                            operation,
                            Verdict.bad(
                                    operation.condition(),
                                    false,
                                    new Problem(
                                            fault.reason(),
                                            prefix(
                                                            operation,
                                                            ledger.task(operation)
                                                                    .map(Task::request))
                                                    + fault.message()))));
        }
        // The spec asks for what does not run.
        Optional.ofNullable(verdicts.get(Operation.UPGRADE))
                .filter(verdict -> verdict.tone() == Verdict.Tone.BAD)
                .ifPresent(verdict -> problems.add(new Problem(
                        verdict.reason().equals(Reasons.REFUSED) ? Reasons.INVALID_CONFIGURATION : verdict.reason(),
                        verdict.message())));
        Optional<Verdict> hibernation = problems.attempt(this::hibernation).flatMap(verdict -> verdict);
        Optional<String> underWay = Stream.concat(
                        verdicts.entrySet().stream()
                                .filter(it -> it.getKey() != Operation.BACKUP && !ledger.asleep)
                                .map(Map.Entry::getValue),
                        hibernation.stream())
                .filter(verdict -> verdict.reason().equals(Reasons.IN_PROGRESS)
                        || verdict.reason().equals(Reasons.POSTPONED))
                .min(Comparator.comparing(verdict -> verdict.reason().equals(Reasons.POSTPONED)))
                .map(Verdict::message);
        return new OperationsReport(
                Stream.concat(verdicts.values().stream(), hibernation.stream()).toList(),
                answered,
                ledger.releases()
                        .map(OperationState.Releases::completed)
                        .filter(unused -> turn.controlPlane().status().releaseImage() != null
                                || (turn.isSettled() && stopped(ledger).isEmpty())),
                underWay,
                stopped(ledger),
                ledger.tasks.isEmpty() || ledger.asleep
                        ? nextPass
                        : Collections.min(List.of(nextPass, turn.now().plus(RECHECK))));
    }

    static Optional<Problem> stopped(OperationState ledger) {
        if (ledger.asleep) {
            return Optional.of(new Problem(
                    Reasons.HIBERNATED,
                    "The cluster is hibernated. Remove the annotation %s to wake it.".formatted(Operation.HIBERNATE)));
        }
        return Optional.of(ledger)
                .filter(it -> it.incomplete)
                .map(it -> it.rebuilding().isPresent()
                        ? new Problem(Reasons.WAITING_FOR_AVAILABLE, REPLACING)
                        : new Problem(Reasons.ETCD_DATA_LOST, GIVEN_UP));
    }

    private Optional<Verdict> look(OperationHandler procedure) {
        Operation operation = procedure.operation();
        Optional<Task> running = ledger.task(operation);
        Optional<String> due = procedure
                .due(turn)
                .filter(request ->
                        running.map(task -> procedure.yieldsTo(task, request)).orElse(true));
        Optional<String> request = due.or(() -> running.map(Task::request));
        noteAnswer(operation, due);
        if (request.isEmpty()) {
            nextPass = Collections.min(List.of(nextPass, procedure.nextDue(turn)));
            Optional<OperationState.Outcome> refusal = ledger.overLimit(operation, turn.controlPlane(), turn.now());
            if (refusal.isPresent()) {
                noteAnswer(operation, refusal.map(OperationState.Outcome::request));
                return refusal.map(outcome -> verdict(operation, outcome));
            }
            return Optional.ofNullable(ledger.outcomes.get(operation))
                    .map(outcome -> verdict(operation, outcome))
                    .map(last -> explainRepeated(operation, last));
        }
        Optional<String> obstacle = Precedence.obstacle(operation, ledger);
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
            if (operation == Operation.RESTORE) {
                ledger.tasks.remove(Operation.RECOVER_QUORUM);
            }
            procedure.begin(turn, due.get());
            return Optional.of(
                    enter(operation, new Task(due.get(), procedure.firstStep(), turn.now(), turn.now(), Map.of())));
        }
        Task task = running.orElseThrow();
        StepResult next =
                savingKeys && Precedence.waitsForSavedKeys(operation) ? StepResult.WAIT : procedure.advance(turn, task);
        if (next instanceof StepResult.Go go) {
            return Optional.of(enter(operation, task.at(go.step(), go.notes(), turn.now())));
        }
        if (next instanceof StepResult.End end) {
            OperationState.Outcome outcome =
                    new OperationState.Outcome(task.request(), end.done(), end.message(), turn.now());
            ledger.tasks.remove(operation);
            ledger.outcomes.put(operation, outcome);
            return Optional.of(verdict(operation, outcome));
        }
        return Optional.of(inProgress(operation, task, ((StepResult.Wait) next).detail()));
    }

    /** Tells programs which request the condition is about. One that Hostplane makes by itself changes nothing here. */
    private void noteAnswer(Operation operation, Optional<String> due) {
        Optional<String> latest = due.or(() -> Optional.ofNullable(ledger.handled.get(operation)));
        if (operation == Operation.ROTATE_ENCRYPTION_KEY) {
            latest.flatMap(EncryptionKeyRotation::secretOf)
                    .ifPresent(secret -> answered.put(StatusAnnotations.ENCRYPTION_KEY, secret));
        }
        StatusAnnotations.answered(operation).ifPresent(annotation -> {
            if (latest.isEmpty()) {
                answered.remove(annotation);
            }
            operation
                    .requestIn(turn.controlPlane())
                    .filter(asked -> latest.equals(Optional.of(asked)))
                    .ifPresent(asked -> answered.put(annotation, Operation.quoted(asked)));
        });
    }

    /** The annotation may have gone back to an earlier value, as when an old manifest is applied again. */
    private Verdict explainRepeated(Operation operation, Verdict last) {
        return operation
                .requestIn(turn.controlPlane())
                .filter(asked -> !asked.equals(ledger.handled.get(operation)))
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
        ledger.tasks.put(operation, task);
        return inProgress(operation, task, "");
    }

    /** It waits for an operation that gets on. One that waits for people, or fails, goes on after the waking. */
    private Optional<Verdict> hibernation() {
        String type = ConditionTypes.HIBERNATED;
        // A deletion wakes the cluster for its last backup.
        if (BackupPolicy.deletionRequest(turn.controlPlane()).isPresent()
                || !Specs.valid(() -> Operation.wantsHibernation(turn.controlPlane()))) {
            ledger.asleep = false;
            return Optional.empty();
        }
        if (ledger.asleep && turn.isSettled()) {
            return Optional.of(Verdict.good(type, true, "Nothing runs. The data and the address stay."));
        }
        if (turn.rolledOut().isEmpty() && !ledger.asleep) {
            return Optional.of(Verdict.neutral(
                    type,
                    false,
                    Reasons.POSTPONED,
                    "Hibernation waits until what blocks the control plane is put right."));
        }
        Optional<Operation> ahead = verdicts.keySet().stream()
                .filter(operation -> !ledger.asleep && getsOn(operation))
                .findFirst();
        ledger.asleep = ahead.isEmpty();
        return Optional.of(ahead.map(it -> Verdict.neutral(
                        type, false, Reasons.POSTPONED, "Hibernation waits until %s has ended.".formatted(it.title())))
                .orElse(Verdict.neutral(type, false, Reasons.IN_PROGRESS, "Stopping the control plane.")));
    }

    private boolean getsOn(Operation operation) {
        Optional<Step> step = ledger.task(operation).map(Task::step);
        boolean backupFails = verdicts.containsKey(Operation.BACKUP)
                && requireNonNull(verdicts.get(Operation.BACKUP)).tone() == Verdict.Tone.BAD;
        return requireNonNull(verdicts.get(operation)).reason().equals(Reasons.IN_PROGRESS)
                && !step.equals(Optional.of(Step.AWAIT_NODES))
                && !(step.equals(Optional.of(Step.AWAIT_BACKUP)) && backupFails)
                && turn.components().stream()
                        .allMatch(component -> component.failure().isEmpty());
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
        return request.filter(unused -> operation.annotation().isPresent())
                .map(Operation::answering)
                .orElse("");
    }
}
