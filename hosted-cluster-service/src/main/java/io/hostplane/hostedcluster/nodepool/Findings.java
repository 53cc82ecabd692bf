package io.hostplane.hostedcluster.nodepool;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The conditions that the steps of a pass come to. Each step fails alone. */
final class Findings {
    private static final Set<String> WRONG =
            Set.of(Reasons.INVALID_CONFIGURATION, Reasons.INVALID_IMAGE, Reasons.UNSUPPORTED);
    private static final Set<String> AWAITED = Set.of(
            Reasons.NOT_FOUND,
            Reasons.WAITING_FOR_AVAILABLE,
            Reasons.BLOCKED,
            Reasons.DELETING,
            "CloudConfigPending",
            Reasons.IGNITION_ENDPOINT_MISSING,
            Reasons.IGNITION_CA_MISSING);

    private final Problems problems;
    private final Map<String, Verdict> verdicts = new LinkedHashMap<>();

    Findings(Problems problems) {
        this.problems = problems;
    }

    /** The step's result. Its condition is True with the message, or False with its {@link Problem}. */
    <T> Optional<T> judge(String type, String message, Supplier<T> step) {
        add(Verdict.good(type, true, message));
        return problems.attempt(() -> {
            try {
                return step.get();
            } catch (RuntimeException e) {
                add(failed(
                        type,
                        e instanceof Problem problem
                                ? problem
                                : new Problem(Reasons.RECONCILIATION_ERROR, Problem.explain(e))));
                throw e;
            }
        });
    }

    boolean check(String type, String message, Runnable step) {
        return judge(type, message, () -> {
                    step.run();
                    return true;
                })
                .isPresent();
    }

    /** In place of an earlier one of its type. */
    void add(Verdict verdict) {
        verdicts.put(verdict.type(), verdict);
    }

    boolean holds(String type) {
        return Optional.ofNullable(verdicts.get(type))
                .filter(verdict -> verdict.status().equals("True"))
                .isPresent();
    }

    List<Verdict> all() {
        return List.copyOf(verdicts.values());
    }

    /** Under HyperShift's reason. What is merely awaited is no Warning. */
    static Verdict failed(String type, Problem problem) {
        return new Verdict(
                type,
                "False",
                WRONG.contains(problem.reason()) ? Reasons.VALIDATION_FAILED : problem.reason(),
                problem.message(),
                AWAITED.contains(problem.reason()) ? Verdict.Tone.NEUTRAL : Verdict.Tone.BAD);
    }
}
