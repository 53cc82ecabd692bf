package io.hostplane.ignition.openshift;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatus;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Verdict;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** What the condition {@code IgnitionServing} says. */
final class ServerReport {
    static final String DISABLED = "Disabled";

    private ServerReport() {}

    static Verdict disabled() {
        return Verdict.neutral(
                ConditionTypes.IGNITION_SERVING,
                false,
                DISABLED,
                "The annotation %s is set.".formatted(IgnitionServerInputs.DISABLE));
    }

    static Verdict waitingFor(String what) {
        return Verdict.neutral(
                ConditionTypes.IGNITION_SERVING, false, Reasons.WAITING_FOR_AVAILABLE, "Waiting for " + what + ".");
    }

    /**
     * The condition for these stored Deployments.
     *
     * @param missing what their pods mount, and others have yet to make
     */
    static Verdict of(List<Deployment> deployments, Collection<String> missing) {
        if (!missing.isEmpty()) {
            return waitingFor(String.join(", ", missing) + ", which the pods mount");
        }
        String unavailable = deployments.stream()
                .filter(deployment -> Optional.ofNullable(deployment.getStatus())
                                .map(DeploymentStatus::getAvailableReplicas)
                                .orElse(0)
                        == 0)
                .map(Metadata::describe)
                .collect(joining(", "));
        return unavailable.isEmpty()
                ? Verdict.good(ConditionTypes.IGNITION_SERVING, true, "The ignition server is available.")
                : waitingFor("a ready pod of " + unavailable);
    }
}
