package io.hostplane.hostedcluster.cluster.status;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterStatus;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.api.value.Pause;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.release.ReleaseChoice;
import io.hostplane.text.KubernetesJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The status of a HostedCluster whose spec can be read, from what one reconciliation saw.
 *
 * @param published the names of the Secrets beside the cluster, by the status field that shows each
 * @param ofSteps the conditions that the reconciliation's steps gave
 */
public record ClusterReport(
        HostedCluster cluster,
        FlavourStatus flavour,
        Optional<HostedControlPlane> controlPlane,
        Optional<ReleaseChoice.Accepted> release,
        Map<String, String> published,
        IgnitionStatus ignition,
        List<Verdict> ofSteps,
        Problems problems,
        Instant now) {

    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;
    private static final Set<String> CONFIGURATION_REASONS =
            Set.of(Reasons.INVALID_CONFIGURATION, Reasons.SECRET_NOT_FOUND);

    /** The fields of the control plane's status that the cluster's has too. */
    private static final List<String> REPEATED_FIELDS = List.of(
            "controlPlaneEndpoint",
            "controlPlaneVersion",
            "oauthCallbackURLTemplate",
            "platform",
            "configuration",
            "secretEncryption",
            "autoNode");

    public List<Verdict> verdicts() {
        List<Verdict> verdicts = new ArrayList<>(List.of(
                available(),
                progressing(),
                Verdict.unless(
                        problems.combined(CONFIGURATION_REASONS::contains),
                        ConditionTypes.VALID_CONFIGURATION,
                        "The spec and the objects that it names are valid."),
                Verdict.unless(
                        problems.combined(Reasons.UNSUPPORTED::equals),
                        ConditionTypes.SUPPORTED,
                        "The release and the platform are supported."),
                Verdict.unless(
                        problems.combined().or(this::refusal),
                        ConditionTypes.RECONCILIATION_SUCCEEDED,
                        "The control plane's namespace is as the spec asks.")));
        conditions().all(cluster.getSpec().platform().type()).forEach(verdicts::add);
        verdicts.addAll(ofSteps);
        ignition.verdict(conditions()).ifPresent(verdicts::add);
        verdicts.addAll(flavour.constantConditions());
        Map<String, Verdict> byType = new LinkedHashMap<>();
        verdicts.forEach(verdict -> byType.put(verdict.type(), verdict));
        UnknownAnnotations.verdict(cluster)
                .ifPresent(unknown -> byType.merge(unknown.type(), unknown, ClusterReport::besideIgnoredFields));
        return List.copyOf(byType.values());
    }

    public HostedClusterStatus status(List<Condition> conditions) {
        Map<String, Object> status = new HashMap<>(Map.of("conditions", conditions));
        published.forEach((field, name) -> status.put(field, new NameReference(name)));
        ignition.endpoint(cluster).ifPresent(endpoint -> status.put("ignitionEndpoint", endpoint));
        version().ifPresent(version -> status.put("version", version));
        if (!flavour.reportsVersionHistory()) {
            version().ifPresent(version -> status.put("controlPlaneVersion", VersionHistory.ofControlPlane(version)));
        }
        payloadArch().ifPresent(architecture -> status.put("payloadArch", architecture));

        JsonNode source = JSON.convertValue(
                controlPlane.<Object>map(HostedControlPlane::status).orElse(cluster.status()), JsonNode.class);
        REPEATED_FIELDS.stream()
                .filter(source::hasNonNull)
                .forEach(field -> status.putIfAbsent(field, source.get(field)));
        return JSON.convertValue(status, HostedClusterStatus.class);
    }

    /** The status as it is, with other conditions. */
    public static HostedClusterStatus withConditions(HostedCluster cluster, List<Condition> conditions) {
        ObjectNode status = JSON.convertValue(cluster.status(), ObjectNode.class);
        return JSON.convertValue(
                status.set("conditions", JSON.convertValue(conditions, JsonNode.class)), HostedClusterStatus.class);
    }

    /** OpenShift's operator keeps the history itself, once it has taken the target up. A target that was refused is not recorded. */
    private Optional<VersionStatus> version() {
        Optional<VersionStatus> reported = controlPlane.map(it -> it.status().versionStatus());
        return target().filter(target -> reported.filter(it -> VersionHistory.hasTakenUp(it, target))
                        .isEmpty())
                .map(target -> VersionHistory.next(cluster, target, rolledOut(), now))
                .or(() -> reported)
                .or(() -> Optional.ofNullable(cluster.status().version()));
    }

    /** Returns the image that every component runs. Only an upgrade waits for the guest's add-ons too; a first rollout does not. */
    private Optional<String> rolledOut() {
        return controlPlane
                .filter(it -> !isUpgradable() || new UpgradeEnd(it).isReached())
                .map(it -> it.status().releaseImage());
    }

    private boolean isUpgradable() {
        return !flavour.reportsVersionHistory()
                && VersionHistory.hasCompleted(cluster.status().version());
    }

    public Optional<String> awaitedAddOns() {
        return version()
                .filter(version -> isUpgradable() && VersionHistory.isUnderWay(version))
                .flatMap(version -> controlPlane.filter(
                        it -> version.desired().image().equals(it.status().releaseImage())))
                .flatMap(it -> new UpgradeEnd(it).awaitedAddOns());
    }

    public Optional<VersionStatus.Target> target() {
        // With spec.controlPlaneRelease, the operator's history is that of spec.release, and not of our target.
        boolean ownRelease = flavour.reportsVersionHistory()
                && cluster.getSpec().controlPlaneRelease() != null
                && controlPlane.map(it -> it.status().versionStatus()).isPresent();
        return isPaused() || ownRelease
                ? Optional.empty()
                : release.map(it -> new VersionStatus.Target(it.image(), it.version()));
    }

    private Optional<Object> payloadArch() {
        return release.flatMap(ReleaseChoice.Accepted::openShift)
                .map(openShift -> openShift.release().architectures())
                .flatMap(all -> all.size() > 1
                        ? Optional.<Object>of("Multi")
                        : all.stream().findFirst().map(one -> one.toUpperCase(Locale.ROOT)))
                .or(() -> Optional.ofNullable(cluster.status().payloadArch()));
    }

    /** {@code kubectl get} shows this condition's message, so it carries the cause wherever that lies. */
    private Verdict available() {
        Optional<Condition> reported = conditions().reported(ConditionTypes.AVAILABLE);
        if (reported.filter(Condition::holds).isPresent() && published.containsKey("kubeconfig")) {
            Verdict answers = conditions().repeated(ConditionTypes.AVAILABLE);
            return problems.combined()
                    .or(this::refusal)
                    .or(() -> UnknownAnnotations.of(cluster))
                    .map(problem ->
                            answers.saying(answers.message() + " A change is not applied: " + problem.message()))
                    .orElse(answers);
        }
        // A requested hibernation is not caused by a problem, and must not look like an outage.
        boolean asleep =
                reported.filter(it -> it.reason().equals(Reasons.HIBERNATED)).isPresent();
        Optional<Problem> problem = problems.combined();
        if (problem.isPresent() && !asleep) {
            return unavailable(problem.get().reason(), problem.get().message());
        }
        if (reported.isEmpty()) {
            return unavailable(Reasons.WAITING_FOR_AVAILABLE, conditions().noReportMessage());
        }
        return reported.get().holds()
                ? unavailable(Reasons.WAITING_FOR_AVAILABLE, "Waiting for the admin kubeconfig.")
                : unavailable(reported.get().reason(), reported.get().message());
    }

    private static Verdict unavailable(String reason, String message) {
        return Verdict.neutral(ConditionTypes.AVAILABLE, false, reason, message);
    }

    /** Returns the refused changes, despite which the control plane runs on as it was. Other conditions have the details. */
    private Optional<Problem> refusal() {
        return Stream.concat(
                        ofSteps.stream()
                                .filter(verdict -> verdict.reason().equals(Reasons.REFUSED))
                                .map(Verdict::message),
                        conditions().refusals().map(Condition::message))
                .distinct()
                .reduce((first, second) -> first + " " + second)
                .map(message -> new Problem(Reasons.REFUSED, message));
    }

    private static Verdict besideIgnoredFields(Verdict fields, Verdict annotations) {
        return fields.status().equals("False")
                ? annotations.saying(annotations.message() + " " + fields.message())
                : annotations;
    }

    private Verdict progressing() {
        String type = ConditionTypes.PROGRESSING;
        Optional<String> obstacle = problems.combined()
                .map(Problem::message)
                .or(() -> isPaused() ? Optional.of("spec.pausedUntil holds.") : Optional.empty());
        if (obstacle.isPresent()) {
            return Verdict.neutral(type, false, Reasons.BLOCKED, obstacle.get());
        }
        return flavour.progressing(this);
    }

    private boolean isPaused() {
        return Pause.of(cluster.getSpec().pausedUntil()).holdsAt(now);
    }

    public RepeatedConditions conditions() {
        return new RepeatedConditions(controlPlane, flavour);
    }
}
