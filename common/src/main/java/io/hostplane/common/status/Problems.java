package io.hostplane.common.status;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Reasons;
import io.hostplane.common.leader.NotLeadingException;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the steps of one pass so that each fails alone, and reports their failures together. */
public final class Problems {
    private final List<Problem> problems = new ArrayList<>();
    private @Nullable RuntimeException unexpected;

    /** The step's result, or empty if it failed. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (Problem problem) {
            problems.add(problem);
        } catch (RuntimeException e) {
            if (isOvertaken(e)) {
                throw e;
            }
            problems.add(new Problem(Reasons.RECONCILIATION_ERROR, Problem.explain(e)));
            unexpected = e;
        }
        return Optional.empty();
    }

    /** Whether the step succeeded. */
    public boolean run(Runnable step) {
        return attempt(() -> {
                    step.run();
                    return true;
                })
                .isPresent();
    }

    public void add(Problem problem) {
        problems.add(problem);
    }

    public boolean isEmpty() {
        return problems.isEmpty();
    }

    public List<Problem> all() {
        return List.copyOf(problems);
    }

    /** All problems as one, under the reason of the first. */
    public Optional<Problem> combined() {
        return combined(reason -> true);
    }

    /** Like {@link #combined()}, for the problems whose reason passes the test. */
    public Optional<Problem> combined(Predicate<String> reasons) {
        List<Problem> chosen = problems.stream()
                .filter(problem -> reasons.test(problem.reason()))
                .toList();
        String message = chosen.stream().map(Problem::message).distinct().collect(joining(" "));
        return chosen.stream().findFirst().map(first -> new Problem(first.reason(), message));
    }

    /** Call this after the status is written, so that a failure that is not a {@link Problem} is logged and retried. */
    public void throwIfUnexpected() {
        if (unexpected != null) {
            throw unexpected;
        }
    }

    /** The pass worked on an old view, or must stop. That is no news for the user, and the next pass sets it right. */
    private static boolean isOvertaken(RuntimeException e) {
        return e instanceof NotLeadingException
                || Thread.currentThread().isInterrupted()
                || (e instanceof KubernetesClientException refusal
                        && refusal.getCode() == HttpURLConnection.HTTP_CONFLICT);
    }
}
