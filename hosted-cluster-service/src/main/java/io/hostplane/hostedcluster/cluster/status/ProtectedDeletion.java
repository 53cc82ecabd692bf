package io.hostplane.hostedcluster.cluster.status;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The conditions of a protected cluster whose deletion no admission policy refused. It runs on, held by its finalizer.
 *
 * @param namespaceIsDeleted whether the cluster's own namespace is being deleted too
 */
public record ProtectedDeletion(HostedCluster cluster, boolean namespaceIsDeleted) {
    /** These conditions would ask the user to create Secrets, which a namespace that is being deleted refuses. */
    private static final Set<String> OF_THE_SPEC = Set.of(
            ConditionTypes.VALID_CONFIGURATION, ConditionTypes.RECONCILIATION_SUCCEEDED, ConditionTypes.PROGRESSING);

    /** Returns the condition of a cluster whose control plane is gone already. */
    public static Verdict tooLate() {
        return destroyed(
                "The cluster was protected after its control plane had been deleted. To end the deletion, remove the annotation %s."
                        .formatted(Metadata.PROTECT));
    }

    public List<Verdict> verdicts(ClusterReport report) {
        Optional<Condition> available =
                report.controlPlane().flatMap(it -> Condition.find(it.status().conditions(), ConditionTypes.AVAILABLE));
        String wayOut = wayOut(report.flavour());
        return Stream.concat(
                        report.verdicts().stream().map(verdict -> reworded(verdict, available, wayOut)),
                        Stream.of(destroyed(wayOut)))
                .toList();
    }

    private Verdict reworded(Verdict verdict, Optional<Condition> available, String wayOut) {
        if (verdict.type().equals(ConditionTypes.AVAILABLE)) {
            Verdict seen = namespaceIsDeleted && available.isPresent()
                    ? Verdict.repeating(available.get(), verdict.tone())
                    : verdict;
            return seen.saying(seen.message() + " " + wayOut);
        }
        boolean asksForSecrets = namespaceIsDeleted
                && OF_THE_SPEC.contains(verdict.type())
                && !verdict.reason().equals(Reasons.AS_EXPECTED);
        return asksForSecrets ? verdict.saying(wayOut) : verdict;
    }

    private String wayOut(FlavourStatus flavour) {
        String state = namespaceIsDeleted
                ? "The cluster and its namespace were deleted. It runs on while it has the annotation %s, and its kubeconfig is in Secret %s/%s."
                        .formatted(Metadata.PROTECT, Names.controlPlaneNamespace(cluster), Names.ADMIN_KUBECONFIG)
                : "The cluster was deleted, and runs on while it has the annotation %s.".formatted(Metadata.PROTECT);
        return state + " Kubernetes cannot take a deletion back. " + flavour.howToKeepDeleted(cluster);
    }

    private static Verdict destroyed(String message) {
        return Verdict.bad(ConditionTypes.DESTROYED, false, new Problem(Reasons.PROTECTED, message));
    }
}
