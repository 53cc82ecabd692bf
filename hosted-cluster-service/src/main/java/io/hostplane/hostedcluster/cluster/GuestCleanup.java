package io.hostplane.hostedcluster.cluster;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Names;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.Pause;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.status.CleanupOutcome;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Asks guest-config-service to remove a Kubernetes guest's cloud resources, while its nodes and controllers still run. */
final class GuestCleanup {
    private static final String TYPE = ConditionTypes.CLOUD_RESOURCES_DESTROYED;

    /** The service may be switched off, and that must not hold a deletion for ever. */
    private static final Duration TIME_TO_BEGIN = Duration.ofMinutes(5);

    /** Longer than that service's own limit, for when it stops halfway. */
    private static final Duration TIME_TO_END = Duration.ofHours(2);

    private final HostedCluster cluster;
    private final KubernetesClient client;
    private final Optional<HostedControlPlane> controlPlane;
    private final Instant now;

    GuestCleanup(Context<HostedCluster> context, Applier applier, Instant now) {
        this.cluster = context.getPrimaryResource();
        this.client = context.getClient();
        this.controlPlane = applier.cached(
                        HostedControlPlane.class,
                        Names.controlPlaneNamespace(cluster),
                        cluster.getMetadata().getName())
                .filter(applier::owns);
        this.now = now;
    }

    /** Throws a {@link Problem} that says what is waited for, until the deletion may go on. */
    void await() {
        Optional<HostedControlPlane> running = controlPlane.filter(it -> !it.isMarkedForDeletion()
                && it.hasRun()
                && it.getSpec() != null
                && Flavour.ofImage(it.getSpec().releaseImage()) == Flavour.KUBERNETES);
        if (running.isEmpty() || !new GuestOptions(cluster).cleansUp()) {
            callOff();
            return;
        }
        if (requested().isEmpty()) {
            new CleanupWaking(client, running.get(), now).await();
            MergePatch.annotate(client, running.get(), GuestOptions.CLEAN_UP_REQUESTED, now.toString());
        } else if (reported()
                .filter(it -> CleanupOutcome.isFinal(it.status(), it.reason()))
                .isPresent()) {
            return;
        }
        throw new Problem(
                Reasons.DELETING,
                "Waiting for the guest's cloud resources to be removed. %s To go on without that, remove the annotation %s."
                        .formatted(
                                reported().map(Verdict::message).orElse("guest-config-service has not begun yet."),
                                GuestOptions.CLEAN_UP));
    }

    /** Lets the guest create things again. */
    void callOff() {
        controlPlane.ifPresent(it -> new CleanupWaking(client, it, now).callOff());
        if (requested().isPresent()) {
            MergePatch.annotate(client, controlPlane.orElseThrow(), GuestOptions.CLEAN_UP_REQUESTED, null);
        }
    }

    /** The condition of either flavour. The last word stays when the control plane has gone. */
    Optional<Verdict> verdict() {
        return reported()
                .or(() -> Condition.find(cluster.status().conditions(), TYPE).map(GuestCleanup::repeating));
    }

    private Optional<Verdict> reported() {
        Optional<Verdict> said = controlPlane
                .flatMap(it -> Condition.find(it.status().conditions(), TYPE))
                .map(GuestCleanup::repeating);
        Duration patience = said.isEmpty() ? TIME_TO_BEGIN : TIME_TO_END;
        if (said.filter(it -> CleanupOutcome.isFinal(it.status(), it.reason())).isPresent()
                || requested().filter(time -> now.isAfter(time.plus(patience))).isEmpty()) {
            return said;
        }
        return Optional.of(Verdict.bad(
                TYPE,
                false,
                new Problem(
                        Reasons.CLEANUP_SKIPPED,
                        "The clean-up was given up, since guest-config-service did not %s it within %d min. The guest's load balancers and volumes may have leaked, so look for them in the cloud."
                                .formatted(said.isEmpty() ? "begin" : "end", patience.toMinutes()))));
    }

    private static Verdict repeating(Condition condition) {
        return Verdict.repeating(
                condition, CleanupOutcome.isGivenUp(condition.reason()) ? Verdict.Tone.BAD : Verdict.Tone.NEUTRAL);
    }

    private Optional<Instant> requested() {
        return controlPlane
                .flatMap(it -> Metadata.annotation(it, GuestOptions.CLEAN_UP_REQUESTED))
                .flatMap(time -> Pause.of(time).end());
    }
}
