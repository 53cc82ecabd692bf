package io.hostplane.hostedcluster.nodepool;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs checks through {@link Problems}, and records the outcome of each as a condition of the pool. */
final class ConditionChecks {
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

    ConditionChecks(Problems problems) {
        this.problems = problems;
    }

    /** Runs a check that fails alone. Its condition is True with the message, unless the check replaces it or fails. */
    boolean check(String type, String message, Runnable check) {
        add(Verdict.good(type, true, message));
        if (problems.run(check)) {
            return true;
        }
        List<Problem> all = problems.all();
        add(failed(type, all.get(all.size() - 1)));
        return false;
    }

    void add(Verdict verdict) {
        verdicts.put(verdict.type(), verdict);
    }

    boolean holds(String type) {
        Verdict verdict = verdicts.get(type);
        return verdict != null && verdict.status().equals("True");
    }

    List<Verdict> all() {
        return List.copyOf(verdicts.values());
    }

    /** Returns a False condition with the reason that HyperShift uses. A problem that is only a wait causes no Warning Event. */
    static Verdict failed(String type, Problem problem) {
        return new Verdict(
                type,
                "False",
                WRONG.contains(problem.reason()) ? Reasons.VALIDATION_FAILED : problem.reason(),
                problem.message(),
                AWAITED.contains(problem.reason()) ? Verdict.Tone.NEUTRAL : Verdict.Tone.BAD);
    }
}
