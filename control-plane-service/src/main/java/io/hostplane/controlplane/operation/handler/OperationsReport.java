package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a control plane's operations stand.
 *
 * @param annotations see {@link StatusAnnotations}
 * @param release the last release that every component ran
 * @param underWay what changes the control plane, or is about to
 * @param stopped why the API server is not to run
 * @param nextReconcile when a reconcile is needed even if no event brings one
 */
public record OperationsReport(
        List<Verdict> verdicts,
        Map<String, String> annotations,
        Optional<String> release,
        Optional<String> underWay,
        Optional<Problem> stopped,
        Optional<Instant> nextReconcile) {

    /** Brings the next reconcile forward to this time, if that is earlier. */
    public OperationsReport reconcilingBy(Optional<Instant> time) {
        Optional<Instant> earliest =
                Stream.concat(nextReconcile.stream(), time.stream()).min(Comparator.naturalOrder());
        return new OperationsReport(verdicts, annotations, release, underWay, stopped, earliest);
    }

    /** Repeats the last status, for a reconcile that cannot read the state. */
    public static OperationsReport asLastReported(HostedControlPlane controlPlane) {
        return new OperationsReport(
                Stream.concat(
                                Stream.of(Operation.values()).map(Operation::condition),
                                Stream.of(
                                        ConditionTypes.HIBERNATED,
                                        ConditionTypes.BACKED_UP,
                                        ConditionTypes.PREDECESSOR_BACKUPS))
                        .flatMap(type -> Condition.find(controlPlane.status().conditions(), type).stream())
                        .map(condition -> Verdict.repeating(condition, Verdict.Tone.NEUTRAL))
                        .toList(),
                StatusAnnotations.of(controlPlane),
                Optional.ofNullable(controlPlane.status().releaseImage()),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }
}
