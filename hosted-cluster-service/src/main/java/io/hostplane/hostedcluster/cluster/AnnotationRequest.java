package io.hostplane.hostedcluster.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.MergePatch;
import java.time.Instant;
import java.util.Optional;

/**
 * A request that a deletion makes of another service, by an annotation of the HostedControlPlane whose value is the request's time.
 * The service answers by repeating that value in an annotation of its own, or in a condition.
 */
record AnnotationRequest(HostedControlPlane controlPlane, String annotation) {
    boolean isSent() {
        return value().isPresent();
    }

    Optional<Instant> sentAt() {
        return StatusAnnotations.time(value());
    }

    boolean isAnsweredIn(String answer) {
        return isSent() && value().equals(Metadata.annotation(controlPlane, answer));
    }

    /** Sends the request unless it is there. It also ends a pause, since a paused control plane would not answer. */
    void sendOnce(KubernetesClient client, Instant now) {
        if (!isSent()) {
            ObjectNode changes = MergePatch.annotation(annotation, now.toString());
            changes.putObject("spec").putNull("pausedUntil");
            MergePatch.send(client, controlPlane, changes);
        }
    }

    /** Withdraws the request, since a deletion that resumes later needs an answer of that time. */
    void callOff(KubernetesClient client) {
        if (isSent()) {
            MergePatch.annotate(client, controlPlane, annotation, null);
        }
    }

    private Optional<String> value() {
        return Metadata.annotation(controlPlane, annotation);
    }
}
