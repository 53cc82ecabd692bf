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

/** Runs the steps of one reconcile so that each fails alone, and reports their failures together. */
public final class Problems {
    private final List<Finding> findings = new ArrayList<>();
    private @Nullable RuntimeException unexpected;

    /**
     * The class of a step's lambda identifies its place in the code, so two runs of the same checks can be compared.
     */
    private record Finding(Class<?> step, Problem problem) {
        List<Object> kind() {
            return List.of(step, problem.reason());
        }
    }

    /** The step's result, or empty if it failed. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        return attempt(step.getClass(), step);
    }

    /** Whether the step succeeded. */
    public boolean run(Runnable step) {
        return attempt(step.getClass(), () -> {
                    step.run();
                    return true;
                })
                .isPresent();
    }

    public void add(Problem problem) {
        findings.add(new Finding(Problem.class, problem));
    }

    /** The problems of the steps that fail more often, or for another reason, than in an earlier run of the same steps. */
    public List<Problem> newSince(Problems earlier) {
        return findings.stream()
                .filter(finding -> count(finding) > earlier.count(finding))
                .map(Finding::problem)
                .toList();
    }

    public boolean isEmpty() {
        return findings.isEmpty();
    }

    public List<Problem> all() {
        return findings.stream().map(Finding::problem).toList();
    }

    /** All problems as one, under the reason of the first. */
    public Optional<Problem> combined() {
        return combined(reason -> true);
    }

    /** Like {@link #combined()}, for the problems whose reason passes the test. */
    public Optional<Problem> combined(Predicate<String> reasons) {
        List<Problem> chosen =
                all().stream().filter(problem -> reasons.test(problem.reason())).toList();
        String message = chosen.stream().map(Problem::message).distinct().collect(joining(" "));
        return chosen.stream().findFirst().map(first -> new Problem(first.reason(), message));
    }

    /** Call this after the status is written, so that a failure that is not a {@link Problem} is logged and retried. */
    public void throwIfUnexpected() {
        if (unexpected != null) {
            throw unexpected;
        }
    }

    private <T> Optional<T> attempt(Class<?> place, Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (Problem problem) {
            findings.add(new Finding(place, problem));
        } catch (RuntimeException e) {
            if (isOvertaken(e)) {
                throw e;
            }
            findings.add(new Finding(place, new Problem(Reasons.RECONCILIATION_ERROR, Problem.explain(e))));
            unexpected = e;
        }
        return Optional.empty();
    }

    private long count(Finding like) {
        return findings.stream().filter(it -> it.kind().equals(like.kind())).count();
    }

    /**
     * Whether the reconcile worked on stale data, or must stop. The user need not hear of that, because the next
     * reconcile corrects it.
     */
    private static boolean isOvertaken(RuntimeException e) {
        return e instanceof NotLeadingException
                || Thread.currentThread().isInterrupted()
                || (e instanceof KubernetesClientException refusal
                        && refusal.getCode() == HttpURLConnection.HTTP_CONFLICT);
    }
}
