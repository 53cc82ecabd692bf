package io.hostplane.hostedcluster.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Wakes a hibernated control plane before its guest's clean-up, which gives up on a guest that does not answer. */
record CleanupWaking(KubernetesClient client, HostedControlPlane controlPlane, Instant now) {
    /** This annotation of the HostedControlPlane holds the time since which the deletion has waited for it to wake. */
    static final String SINCE = "hostplane.io/waking-for-cleanup";

    /** After this the clean-up is asked for anyway, and reports what may have leaked. */
    private static final Duration TIME_TO_WAKE = Duration.ofMinutes(10);

    /** Throws a {@link Problem} while the control plane is waking. */
    void await() {
        Optional<Instant> since = request().sentAt();
        boolean reportsSleep = condition(ConditionTypes.HIBERNATED).isPresent();
        boolean toldToSleep = Metadata.isTrue(controlPlane, Operation.HIBERNATE);
        if (toldToSleep || (reportsSleep && since.isEmpty())) {
            // The cluster's annotations are not mirrored during a teardown, so the patch removes this one.
            ObjectNode changes = MergePatch.annotation(SINCE, now.toString());
            changes.withObject("/metadata/annotations").putNull(Operation.HIBERNATE);
            MergePatch.send(client, controlPlane, changes);
            throw waiting();
        }
        boolean awake = !reportsSleep
                && condition(ConditionTypes.AVAILABLE).filter(Condition::holds).isPresent();
        if (!awake
                && since.filter(time -> now.isBefore(time.plus(TIME_TO_WAKE))).isPresent()) {
            throw waiting();
        }
    }

    /** Once this is called off, the next reconciliation puts the control plane back to sleep. */
    AnnotationRequest request() {
        return new AnnotationRequest(controlPlane, SINCE);
    }

    private Optional<Condition> condition(String type) {
        return Condition.find(controlPlane.status().conditions(), type);
    }

    private static Problem waiting() {
        return new Problem(
                Reasons.DELETING,
                "Waking the hibernated control plane, to remove the guest's cloud resources. " + GuestCleanup.WAY_ON);
    }
}
