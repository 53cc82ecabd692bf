package io.hostplane.bmac.plan;

import io.hostplane.api.value.GoDuration;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.report.HostProgress;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.bmac.spoke.Drain;
import io.hostplane.bmac.spoke.RemoveNode;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/** Drains and deletes the node of a deleted host. The progress is stored in the host's annotations. */
record NodeDrain(ObservedHost observed, HostPlan plan, HostEffects effects) {
    private static final String UNDER_WAY = "draining in progress";
    private static final String SUCCEEDED = "drain succeeded";
    private static final String TIMED_OUT = "drain timed out";

    /** Returns what the drain waits for, or empty once the host's annotation says that it is over. */
    Optional<HostProgress> proceed(ResourceID cluster, String node) {
        if (hasStatus(SUCCEEDED) || hasStatus(TIMED_OUT)) {
            return Optional.empty();
        }
        plan.requeueAfter(observed.properties().spokeRetryInterval());
        plan.host().annotate(MetadataKeys.DRAIN_STATUS, nextStatus(cluster, node));
        return Optional.of(HostPhase.DRAINING.waitingFor("the pods to leave the node " + node));
    }

    /** Returns empty once the node is gone. After a drain that timed out, a failure to delete the node is ignored. */
    Optional<HostProgress> removeNode(ResourceID cluster, String node) {
        try {
            if (effects.inSpoke(cluster, new RemoveNode(node)).isPresent()) {
                return Optional.empty();
            }
        } catch (Problem problem) {
            if (hasStatus(TIMED_OUT)) {
                return Optional.empty();
            }
            plan.report(problem);
            plan.requeueAfter(observed.properties().spokeRetryInterval());
        }
        return Optional.of(
                HostPhase.REMOVING.waitingFor("the node %s to be deleted, unless its Agent gets the annotation %s"
                        .formatted(node, MetadataKeys.SKIP_SPOKE_CLEANUP)));
    }

    private String nextStatus(ResourceID cluster, String node) {
        try {
            if (isOverdue()) {
                return TIMED_OUT;
            }
            return effects.inSpoke(cluster, new Drain(node)).orElse(false) ? SUCCEEDED : UNDER_WAY;
        } catch (Problem problem) {
            plan.report(problem);
            return problem.reason().equals(Drain.HELD)
                    ? UNDER_WAY
                    : Events.publishable("failed to drain node: " + problem.message());
        }
    }

    private boolean isOverdue() {
        Annotations annotations = new Annotations(observed.host());
        Optional<Duration> limit = annotations
                .get(MetadataKeys.DRAIN_TIMEOUT)
                .filter(text -> !text.isEmpty())
                .map(text -> GoDuration.parse(text.toLowerCase(Locale.ROOT).replace(" ", ""))
                        .orElseThrow(() ->
                                annotations.mustBe(MetadataKeys.DRAIN_TIMEOUT, "a duration, such as 90s or 1h30m")));
        Optional<String> start = annotations.get(MetadataKeys.DRAIN_START);
        if (start.isEmpty()) {
            plan.host()
                    .annotate(
                            MetadataKeys.DRAIN_START,
                            observed.now().truncatedTo(ChronoUnit.SECONDS).toString());
            return false;
        }
        try {
            return limit.filter(time ->
                            !observed.now().isBefore(Instant.parse(start.get()).plus(time)))
                    .isPresent();
        } catch (DateTimeException e) {
            throw annotations.mustBe(MetadataKeys.DRAIN_START, "a time, such as 2030-01-31T12:00:00Z, or remove it");
        }
    }

    private boolean hasStatus(String status) {
        return observed.host().annotation(MetadataKeys.DRAIN_STATUS).equals(Optional.of(status));
    }
}
