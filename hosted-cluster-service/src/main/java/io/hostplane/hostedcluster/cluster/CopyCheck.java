package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Finds out whether another cluster may have the same data as this one, and so the same load balancers and volumes. */
record CopyCheck(KubernetesClient client, HostedControlPlane controlPlane, Instant now) {
    private static final Duration TIME_TO_ANSWER = Duration.ofMinutes(2);

    /** Returns why the guest's cloud resources may be another cluster's too, if they may. */
    Optional<String> suspicion() {
        if (controlPlane.snapshotUrl().isPresent()) {
            return Optional.of("its data came from the snapshot of a cluster that may still run");
        }
        if (isOpen()) {
            return request()
                            .sentAt()
                            .filter(time -> now.isAfter(time.plus(TIME_TO_ANSWER)))
                            .isPresent()
                    ? Optional.of(
                            "control-plane-service could not tell from the backup store within %d min whether it has a copy"
                                    .formatted(TIME_TO_ANSWER.toMinutes()))
                    : Optional.empty();
        }
        return Metadata.annotation(controlPlane, StatusAnnotations.HAS_COPY).isPresent()
                ? Optional.of("the backup store shows that another management cluster may run a copy of it")
                : Optional.empty();
    }

    /** Has the backup store checked again, since a copy may be only minutes old. Throws a {@link Problem} until the answer is there. */
    void await() {
        if (!isOpen()) {
            return;
        }
        request().sendOnce(client, now);
        throw new Problem(
                Reasons.DELETING,
                "Asking the backup store whether a copy of the cluster uses its cloud resources, before they are removed. "
                        + GuestCleanup.WAY_ON);
    }

    AnnotationRequest request() {
        return new AnnotationRequest(controlPlane, GuestOptions.COPY_CHECK_REQUESTED);
    }

    private boolean isOpen() {
        if (request().isSent()) {
            return !request().isAnsweredIn(StatusAnnotations.COPY_CHECK_ANSWERED);
        }
        return Condition.find(controlPlane.status().conditions(), ConditionTypes.BACKED_UP)
                .filter(it -> !it.reason().equals(Reasons.NO_BACKUP_STORE))
                .isPresent();
    }
}
