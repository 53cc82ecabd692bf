package io.hostplane.hostedcluster.cluster;

import static io.hostplane.api.ConditionTypes.ALL_FIELDS_APPLIED;
import static io.hostplane.api.ConditionTypes.API_SERVER_AVAILABLE;
import static io.hostplane.api.ConditionTypes.AVAILABLE;
import static io.hostplane.api.ConditionTypes.DEGRADED;
import static io.hostplane.api.ConditionTypes.DESTROYED;
import static io.hostplane.api.ConditionTypes.ETCD_AVAILABLE;
import static io.hostplane.api.ConditionTypes.PROGRESSING;
import static io.hostplane.api.ConditionTypes.RECONCILIATION_SUCCEEDED;
import static io.hostplane.api.ConditionTypes.SUPPORTED;
import static io.hostplane.api.ConditionTypes.VALID_CONFIGURATION;
import static io.hostplane.api.ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.api.Names;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterStatus;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NameReference;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The status of a HostedCluster, from what one pass saw. */
record ClusterReport(
        HostedCluster cluster,
        Optional<HostedControlPlane> controlPlane,
        boolean kubeconfigPublished,
        Problems problems,
        Instant now) {
    private static final Set<String> CONFIGURATION_REASONS =
            Set.of(Reasons.INVALID_CONFIGURATION, Reasons.SECRET_NOT_FOUND);

    /** The control plane's reasons that are no more than a state on the way. */
    private static final Set<String> PASSING_REASONS =
            Set.of(Reasons.WAITING_FOR_AVAILABLE, Reasons.ROLLING_OUT, Reasons.BLOCKED);

    private static final String WAITING = "Waiting for control-plane-service to report on the HostedControlPlane.";

    List<Verdict> verdicts() {
        return List.of(
                available(),
                progressing(),
                repeated(DEGRADED),
                Verdict.unless(
                        problems.combined(CONFIGURATION_REASONS::contains),
                        VALID_CONFIGURATION,
                        "The spec and the Secrets that it names are valid."),
                cluster.getSpec() == null
                        ? Verdict.unknown(SUPPORTED, "The spec cannot be read.")
                        : Verdict.unless(
                                problems.combined(Reasons.UNSUPPORTED::equals),
                                SUPPORTED,
                                "The release and the platform are supported."),
                Verdict.unless(
                        problems.combined(),
                        RECONCILIATION_SUCCEEDED,
                        "The control plane's namespace is as the spec asks."),
                repeated(VALID_CONTROL_PLANE_CONFIGURATION),
                repeated(ETCD_AVAILABLE),
                repeated(API_SERVER_AVAILABLE),
                repeated(ALL_FIELDS_APPLIED));
    }

    HostedClusterStatus status(List<Condition> conditions) {
        VersionStatus version = cluster.getSpec() == null
                ? cluster.status().version()
                : VersionHistory.next(
                                cluster, controlPlane.map(it -> it.status().releaseImage()), now)
                        .orElse(null);
        return new HostedClusterStatus(
                conditions,
                controlPlane
                        .map(it -> it.status().controlPlaneEndpoint())
                        .orElse(cluster.status().controlPlaneEndpoint()),
                kubeconfigPublished ? new NameReference(Names.publishedKubeconfig(cluster)) : null,
                version,
                version == null ? null : VersionHistory.ofControlPlane(version));
    }

    static List<Verdict> whileDeleting(List<HasMetadata> remaining, Problems problems) {
        String awaited = remaining.stream()
                .map(object -> Metadata.describe(object)
                        + (object.getFinalizers().isEmpty()
                                ? ""
                                : " (finalizers: " + String.join(", ", object.getFinalizers()) + ")"))
                .collect(joining(", "));
        String message =
                problems.combined().map(Problem::message).orElse("Waiting for the deletion of " + awaited + ".");
        return List.of(
                Verdict.neutral(AVAILABLE, false, Reasons.DELETING, message),
                problems.combined()
                        .map(problem -> Verdict.bad(DESTROYED, false, problem))
                        .orElseGet(() -> Verdict.neutral(DESTROYED, false, Reasons.DELETING, message)));
    }

    /** Its message is the one that {@code kubectl get} shows, so it carries the cause wherever that lies. */
    private Verdict available() {
        Optional<Condition> reported = reported(AVAILABLE);
        if (reported.filter(Condition::holds).isPresent() && kubeconfigPublished) {
            return repeated(AVAILABLE);
        }
        return problems.combined()
                .map(problem -> Verdict.neutral(AVAILABLE, false, problem.reason(), problem.message()))
                .or(() -> reported.filter(condition -> !condition.holds())
                        .map(condition -> Verdict.repeating(condition, Verdict.Tone.NEUTRAL)))
                .orElseGet(() -> Verdict.neutral(
                        AVAILABLE,
                        false,
                        Reasons.WAITING_FOR_AVAILABLE,
                        reported.isPresent() ? "Waiting for the admin kubeconfig." : WAITING));
    }

    private Verdict progressing() {
        return problems.combined()
                .map(problem -> Verdict.neutral(PROGRESSING, false, Reasons.BLOCKED, problem.message()))
                .or(() -> reported(PROGRESSING)
                        .filter(this::isCurrent)
                        .map(condition -> Verdict.repeating(condition, Verdict.Tone.NEUTRAL)))
                .orElseGet(() -> Verdict.neutral(PROGRESSING, true, Reasons.ROLLING_OUT, WAITING));
    }

    private Verdict repeated(String type) {
        return reported(type)
                .map(condition -> Verdict.repeating(condition, tone(condition)))
                .orElseGet(() ->
                        Verdict.unknown(type, controlPlane.isPresent() ? WAITING : "There is no HostedControlPlane."));
    }

    private static Verdict.Tone tone(Condition condition) {
        if (PASSING_REASONS.contains(condition.reason())
                || List.of(ETCD_AVAILABLE, API_SERVER_AVAILABLE).contains(condition.type())) {
            return Verdict.Tone.NEUTRAL;
        }
        return condition.reason().equals(Reasons.AS_EXPECTED) ? Verdict.Tone.GOOD : Verdict.Tone.BAD;
    }

    private Optional<Condition> reported(String type) {
        return controlPlane.flatMap(it -> Condition.find(it.status().conditions(), type));
    }

    private boolean isCurrent(Condition condition) {
        return Objects.equals(
                condition.observedGeneration(),
                controlPlane.orElseThrow().getMetadata().getGeneration());
    }
}
