package io.hostplane.hostedcluster.cluster.status;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.common.status.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The conditions of a HostedControlPlane that its HostedCluster shows too. */
public record RepeatedConditions(Optional<HostedControlPlane> controlPlane, FlavourStatus flavour) {
    /** These reasons of the control plane describe a transient state, and no fault. */
    private static final Set<String> TRANSIENT_REASONS = Set.of(
            Reasons.WAITING_FOR_AVAILABLE, Reasons.ROLLING_OUT, Reasons.BLOCKED, Reasons.DELETING, Reasons.HIBERNATED);

    /** A change of these conditions is announced by an Event. */
    private static final Set<String> ANNOUNCED = Set.of(
            ConditionTypes.AVAILABLE,
            ConditionTypes.DEGRADED,
            ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION,
            ConditionTypes.ALL_FIELDS_APPLIED,
            ConditionTypes.GUEST_CONFIGURED);

    private static final List<String> OF_OPERATIONS = Stream.concat(
                    Stream.of(ConditionTypes.HIBERNATED),
                    Stream.of(Operation.values()).map(Operation::condition))
            .toList();

    /** The conditions of operations that the spec asks for, whose messages quote no request. */
    private static final Set<String> ASKED_BY_SPEC =
            Set.of(Operation.UPGRADE.condition(), Operation.ROTATE_ENCRYPTION_KEY.condition());

    /** The conditions that report a wrong value of an annotation, such as a schedule or an add-on's switch. */
    private static final Set<String> JUDGE_ANNOTATIONS =
            Set.of(ConditionTypes.GUEST_CONFIGURED, ConditionTypes.BACKED_UP, Operation.BACKUP.condition());

    private static final List<String> OF_BOTH = List.of(
            ConditionTypes.DEGRADED,
            ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION,
            ConditionTypes.ETCD_AVAILABLE,
            ConditionTypes.API_SERVER_AVAILABLE);

    /** These conditions are shown only once the control plane has them. */
    private static final List<String> IF_REPORTED = List.of(
            "ClusterVersionRetrievedUpdates",
            "AWSDefaultSecurityGroupCreated",
            "AWSDefaultSecurityGroupDeleted",
            "ValidAWSKMSConfig",
            "ValidAzureKMSConfig",
            "ValidKubeVirtInfraNetworkMTU",
            ConditionTypes.CERTIFICATES_VALID,
            ConditionTypes.KUBELETS_VERIFIED,
            ConditionTypes.BACKED_UP,
            ConditionTypes.PREDECESSOR_BACKUPS,
            ConditionTypes.ETCD_MEMBERS_SPREAD,
            ConditionTypes.ALLOWED_RANGES_ENFORCED,
            ConditionTypes.GUEST_CONFIGURED,
            ConditionTypes.CLOUD_RESOURCES_DESTROYED);

    Stream<Verdict> all(PlatformType platform) {
        List<String> types = new ArrayList<>(OF_BOTH);
        types.addAll(flavour.repeatedTypes(platform));
        Stream.concat(IF_REPORTED.stream(), OF_OPERATIONS.stream())
                .filter(type -> !types.contains(type))
                .filter(type -> reported(type).isPresent())
                .forEach(types::add);
        return Stream.concat(types.stream().map(this::repeated), flavour.derivedConditions(this).stream());
    }

    Verdict repeated(String type) {
        return reported(type)
                .map(condition -> refusesEarlierSpec(condition)
                        ? Verdict.neutral(type, false, Reasons.IN_PROGRESS, noReportMessage())
                        : Verdict.repeating(condition, tone(condition)))
                .orElseGet(() -> Verdict.unknown(type, noReportMessage()));
    }

    public Optional<Condition> reported(String type) {
        return controlPlane.flatMap(it -> Condition.find(it.status().conditions(), type));
    }

    /** Returns the conditions that refuse a setting of the present spec. A refused request, such as a restore, is no setting. */
    Stream<Condition> refusals() {
        return controlPlane.map(it -> it.status().conditions()).orElse(List.of()).stream()
                .filter(condition -> condition.status().equals("False") && !isOfEarlierSpec(condition))
                .filter(condition -> condition.type().equals(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION)
                        || (ASKED_BY_SPEC.contains(condition.type())
                                && condition.reason().equals(Reasons.REFUSED))
                        || (JUDGE_ANNOTATIONS.contains(condition.type())
                                && condition.reason().equals(Reasons.INVALID_CONFIGURATION)));
    }

    public String noReportMessage() {
        return controlPlane.isEmpty()
                ? "There is no HostedControlPlane."
                : "Waiting for %s to report on the HostedControlPlane.".formatted(flavour.reporter());
    }

    /** If the refusal of an earlier spec were repeated under the cluster's generation, it would look like the answer to the present spec. */
    private boolean refusesEarlierSpec(Condition condition) {
        return ASKED_BY_SPEC.contains(condition.type())
                && condition.reason().equals(Reasons.REFUSED)
                && isOfEarlierSpec(condition);
    }

    private boolean isOfEarlierSpec(Condition condition) {
        Long observed = condition.observedGeneration();
        return observed != null
                && observed < controlPlane.orElseThrow().getMetadata().getGeneration();
    }

    private static Verdict.Tone tone(Condition condition) {
        if (condition.type().equals(ConditionTypes.PREDECESSOR_BACKUPS)
                || condition.reason().equals(Reasons.BACKUP_OVERDUE)) {
            return Verdict.Tone.BAD;
        }
        if (OF_OPERATIONS.contains(condition.type())) {
            return switch (OperationPhase.of(condition.status(), condition.reason())) {
                case DONE -> Verdict.Tone.GOOD;
                case WAITING -> Verdict.Tone.NEUTRAL;
                case REFUSED, FAILING -> Verdict.Tone.BAD;
            };
        }
        if (TRANSIENT_REASONS.contains(condition.reason()) || !ANNOUNCED.contains(condition.type())) {
            return Verdict.Tone.NEUTRAL;
        }
        return condition.holds() != condition.type().equals(ConditionTypes.DEGRADED)
                ? Verdict.Tone.GOOD
                : Verdict.Tone.BAD;
    }
}
