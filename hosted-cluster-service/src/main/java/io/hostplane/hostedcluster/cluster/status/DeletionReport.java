package io.hostplane.hostedcluster.cluster.status;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The conditions of a cluster that is being deleted. */
public final class DeletionReport {
    private DeletionReport() {}

    /** Names the objects that are not gone yet, each with what holds it. */
    public static String deletionOf(List<? extends HasMetadata> remaining) {
        return "the deletion of "
                + remaining.stream().map(DeletionReport::describe).collect(joining(", "));
    }

    public static List<Verdict> verdicts(String awaited, Optional<Verdict> cleanup, Problems problems) {
        String message = problems.combined().map(Problem::message).orElse("Waiting for " + awaited + ".");
        List<Verdict> verdicts = new ArrayList<>(List.of(
                Verdict.neutral(ConditionTypes.AVAILABLE, false, Reasons.DELETING, message),
                problems.combined(reason -> !reason.equals(Reasons.DELETING))
                        .map(problem ->
                                Verdict.bad(ConditionTypes.DESTROYED, false, new Problem(problem.reason(), message)))
                        .orElseGet(() -> Verdict.neutral(ConditionTypes.DESTROYED, false, Reasons.DELETING, message))));
        cleanup.ifPresent(verdicts::add);
        return verdicts;
    }

    private static String describe(HasMetadata object) {
        List<String> causes = new ArrayList<>();
        if (!object.getFinalizers().isEmpty()) {
            causes.add("finalizers: " + String.join(", ", object.getFinalizers()));
        }
        if (object instanceof Namespace namespace && namespace.getStatus() != null) {
            // The namespace's count of remaining objects is left out, since each change of it would cost a write.
            namespace.getStatus().getConditions().stream()
                    .filter(condition -> condition.getStatus().equals("True")
                            && !condition.getType().equals("NamespaceContentRemaining"))
                    .forEach(condition -> causes.add(condition.getMessage()));
        }
        return Metadata.describe(object) + (causes.isEmpty() ? "" : " (" + String.join("; ", causes) + ")");
    }
}
