package io.hostplane.controlplane.hardening;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.spec.Safeguards;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How far a cluster is with the safe defaults.
 *
 * @param safeguards those that are stored, if they could be read
 * @param nextReconcile when a reconciliation is needed even if no event triggers one
 */
public record HardeningReport(
        List<Verdict> verdicts, Optional<Safeguards> safeguards, Optional<Instant> nextReconcile) {
    /** Repeats the last status, for a reconciliation that has rolled nothing out. */
    static HardeningReport asLastReported(HostedControlPlane controlPlane, Optional<Safeguards> safeguards) {
        return new HardeningReport(
                Condition.find(controlPlane.status().conditions(), ConditionTypes.KUBELETS_VERIFIED).stream()
                        .map(condition -> Verdict.repeating(condition, Verdict.Tone.NEUTRAL))
                        .toList(),
                safeguards,
                Optional.empty());
    }
}
