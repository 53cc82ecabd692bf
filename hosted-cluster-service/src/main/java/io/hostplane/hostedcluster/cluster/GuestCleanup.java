package io.hostplane.hostedcluster.cluster;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.CleanupOutcome;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Has a guest's cloud resources removed: by guest-config-service for Kubernetes, while the nodes still run, and by the
 * release's operator for OpenShift.
 */
public final class GuestCleanup {
    private static final String TYPE = ConditionTypes.CLOUD_RESOURCES_DESTROYED;

    /** guest-config-service may be switched off, and that must not hold a deletion for ever. */
    private static final Duration TIME_TO_BEGIN = Duration.ofMinutes(5);

    /** This is longer than guest-config-service's own limit, in case that service stops halfway. */
    private static final Duration TIME_TO_END = Duration.ofHours(2);

    /** Every message about a wait ends with this advice. */
    static final String WAY_ON =
            "To go on without that, set the annotation %s to \"false\".".formatted(GuestOptions.CLEAN_UP);

    private final HostedCluster cluster;
    private final GuestOptions options;
    private final KubernetesClient client;
    private final Optional<HostedControlPlane> controlPlane;
    private final Instant now;

    public GuestCleanup(
            KubernetesClient client, HostedCluster cluster, Optional<HostedControlPlane> controlPlane, Instant now) {
        this.cluster = cluster;
        this.options = new GuestOptions(cluster);
        this.client = client;
        this.controlPlane = controlPlane;
        this.now = now;
    }

    /**
     * Whether a deletion of the cluster needs its nodes for a clean-up that has not ended. An OpenShift guest's never does: its
     * cloud's controllers run in the control plane, and its operator begins the clean-up only after the machines have gone.
     */
    public boolean needsNodes() {
        return !Metadata.isProtected(cluster) && guestToClean().isPresent() && !hasEnded();
    }

    /** Throws a {@link Problem} that says what is waited for, until the deletion may go on. */
    void await() {
        tellPayload(cleansUp());
        Optional<HostedControlPlane> guest = guestToClean();
        if (guest.isEmpty()) {
            withdrawRequest();
            return;
        }
        if (hasEnded()) {
            return;
        }
        if (requested().isEmpty()) {
            copyCheck().ifPresent(CopyCheck::await);
            new CleanupWaking(client, guest.get(), now).await();
            MergePatch.annotate(client, guest.get(), GuestOptions.CLEAN_UP_REQUESTED, now.toString());
        }
        throw new Problem(
                Reasons.DELETING,
                "Waiting for the guest's cloud resources to be removed. %s %s"
                        .formatted(
                                reported().map(Verdict::message).orElse("guest-config-service has not begun yet."),
                                WAY_ON));
    }

    /** Withdraws the clean-up, which lets the guest create cloud resources again. */
    void callOff() {
        if (!options.demandsCleanUp()) {
            tellPayload(false);
        }
        controlPlane.ifPresent(it -> new CopyCheck(client, it, now).request().callOff(client));
        withdrawRequest();
    }

    /** Returns the condition {@code CloudResourcesDestroyed}. Its last value stays when the control plane has gone. */
    Optional<Verdict> verdict() {
        Optional<String> shared = whyShared();
        if (shared.isPresent() && controlPlane.orElseThrow().hasRun()) {
            return shared.map(GuestCleanup::left);
        }
        return reported()
                .or(() -> Condition.find(cluster.status().conditions(), TYPE).map(GuestCleanup::repeating));
    }

    static AnnotationRequest request(HostedControlPlane controlPlane) {
        return new AnnotationRequest(controlPlane, GuestOptions.CLEAN_UP_REQUESTED);
    }

    private boolean cleansUp() {
        return options.cleansUp() && whyShared().isEmpty();
    }

    private Optional<String> whyShared() {
        return copyCheck().flatMap(CopyCheck::suspicion);
    }

    /** No check is needed if the user's annotation demands or forbids the clean-up. */
    private Optional<CopyCheck> copyCheck() {
        return options.cleansUp() && !options.demandsCleanUp()
                ? controlPlane.map(it -> new CopyCheck(client, it, now))
                : Optional.empty();
    }

    private boolean hasEnded() {
        return reported().filter(GuestCleanup::isFinal).isPresent();
    }

    private Optional<HostedControlPlane> guestToClean() {
        return controlPlane.filter(
                it -> cleansUp() && !it.isMarkedForDeletion() && it.hasRun() && runs(it, Flavour.KUBERNETES));
    }

    /** The cluster's own spec may be missing or unreadable, and that must not hold its deletion up. */
    private static boolean runs(HostedControlPlane controlPlane, Flavour flavour) {
        return controlPlane.getSpec() != null
                && Flavour.ofImage(controlPlane.getSpec().releaseImage()) == flavour;
    }

    /**
     * OpenShift's operator cleans up whenever an annotated HostedControlPlane is deleted, so the annotation is set by default only
     * while the cluster is being deleted, and before Cluster API deletes the HostedControlPlane. The operator accepts only "true".
     */
    private void tellPayload(boolean cleanUp) {
        controlPlane
                .filter(it -> runs(it, Flavour.OPENSHIFT))
                .filter(it -> cleanUp
                        ? !Metadata.annotation(it, GuestOptions.CLEAN_UP).equals(Optional.of("true"))
                        : new GuestOptions(it).demandsCleanUp())
                .ifPresent(it -> MergePatch.annotate(client, it, GuestOptions.CLEAN_UP, cleanUp ? "true" : null));
    }

    private void withdrawRequest() {
        controlPlane.ifPresent(it -> {
            new CleanupWaking(client, it, now).request().callOff(client);
            request(it).callOff(client);
        });
    }

    private Optional<Verdict> reported() {
        Optional<HostedControlPlane> guest = guestToClean();
        Optional<Instant> requested = requested();
        // The answer to an earlier request, which was called off, says nothing of the guest as it is now.
        Optional<Verdict> answer = guest.isPresent() && requested.isEmpty()
                ? Optional.empty()
                : controlPlane
                        .flatMap(it -> Condition.find(it.status().conditions(), TYPE))
                        .map(GuestCleanup::repeating);
        if (answer.filter(GuestCleanup::isFinal).isPresent()) {
            return answer;
        }
        Duration patience = answer.isEmpty() ? TIME_TO_BEGIN : TIME_TO_END;
        if (requested.isPresent() && now.isAfter(requested.get().plus(patience))) {
            return Optional.of(skipped("guest-config-service did not %s it within %d min"
                    .formatted(answer.isEmpty() ? "begin" : "end", patience.toMinutes())));
        }
        return options.demandsCleanUp()
                ? answer
                : guest.flatMap(GuestCleanup::whyHopeless)
                        .map(GuestCleanup::skipped)
                        .or(() -> answer);
    }

    private static boolean isFinal(Verdict answer) {
        return CleanupOutcome.isFinal(answer.status(), answer.reason());
    }

    /** A clean-up that the user has not demanded is given up at once if it could remove nothing. */
    private static Optional<String> whyHopeless(HostedControlPlane controlPlane) {
        List<Condition> conditions = controlPlane.status().conditions();
        if (Condition.find(conditions, ConditionTypes.GUEST_CONFIGURED).isEmpty()) {
            return Optional.of("guest-config-service does not serve this cluster");
        }
        boolean answers = Condition.find(conditions, ConditionTypes.AVAILABLE)
                .filter(Condition::holds)
                .isPresent();
        return answers || requireNonNullElse(controlPlane.status().nodeCount(), 0L) > 0
                ? Optional.empty()
                : Optional.of("the guest does not answer, and has no node on which a cloud's controllers could run");
    }

    private static Verdict skipped(String cause) {
        return notDone(
                "The clean-up was given up, since %s. The guest's load balancers and volumes may have leaked, so look for them in the cloud."
                        .formatted(cause));
    }

    private static Verdict left(String cause) {
        return notDone(
                "The guest's load balancers and volumes are left in the cloud, since %s. Remove those that no other cluster uses."
                        .formatted(cause));
    }

    private static Verdict notDone(String message) {
        return Verdict.bad(TYPE, false, new Problem(Reasons.CLEANUP_SKIPPED, message));
    }

    private static Verdict repeating(Condition condition) {
        return Verdict.repeating(
                condition, CleanupOutcome.isGivenUp(condition.reason()) ? Verdict.Tone.BAD : Verdict.Tone.NEUTRAL);
    }

    private Optional<Instant> requested() {
        return controlPlane.flatMap(it -> request(it).sentAt());
    }
}
