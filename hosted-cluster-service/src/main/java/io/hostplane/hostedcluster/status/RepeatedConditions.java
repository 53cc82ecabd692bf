package io.hostplane.hostedcluster.status;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.PlatformType;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.status.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The conditions of a HostedControlPlane that its HostedCluster shows too. */
record RepeatedConditions(Optional<HostedControlPlane> controlPlane, Flavour flavour) {
    /** The control plane's reasons that are no more than a state on the way. */
    private static final Set<String> PASSING_REASONS =
            Set.of(Reasons.WAITING_FOR_AVAILABLE, Reasons.ROLLING_OUT, Reasons.BLOCKED, Reasons.DELETING);

    /** Those whose changes are Events. */
    private static final Set<String> ANNOUNCED = Set.of(
            ConditionTypes.AVAILABLE,
            ConditionTypes.DEGRADED,
            ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION,
            ConditionTypes.ALL_FIELDS_APPLIED,
            ConditionTypes.GUEST_CONFIGURED);

    private static final List<String> OF_BOTH = List.of(
            ConditionTypes.DEGRADED,
            ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION,
            ConditionTypes.ETCD_AVAILABLE,
            ConditionTypes.API_SERVER_AVAILABLE);

    private static final List<String> OF_OPENSHIFT = List.of(
            "InfrastructureReady",
            "ExternalDNSReachable",
            "ValidReleaseInfo",
            "ValidIDPConfiguration",
            "HostedClusterRestoredFromBackup",
            "DataPlaneConnectionAvailable",
            "ControlPlaneConnectionAvailable",
            "EtcdBackupSucceeded",
            "ConfigOperatorReconciliationSucceeded",
            "ClusterVersionAvailable",
            "ClusterVersionProgressing",
            "ClusterVersionReleaseAccepted",
            ConditionTypes.VERSION_UPGRADEABLE);

    /** Shown only once the control plane has them. */
    private static final List<String> IF_REPORTED = List.of(
            "ClusterVersionRetrievedUpdates",
            ConditionTypes.HIBERNATED,
            "AWSDefaultSecurityGroupCreated",
            "AWSDefaultSecurityGroupDeleted",
            "ValidAWSKMSConfig",
            "ValidAzureKMSConfig",
            "ValidKubeVirtInfraNetworkMTU",
            ConditionTypes.CERTIFICATES_VALID,
            ConditionTypes.GUEST_CONFIGURED,
            ConditionTypes.CLOUD_RESOURCES_DESTROYED);

    Stream<Verdict> all(PlatformType platform) {
        List<String> types = new ArrayList<>(OF_BOTH);
        types.addAll(flavour == Flavour.KUBERNETES ? List.of(ConditionTypes.ALL_FIELDS_APPLIED) : OF_OPENSHIFT);
        if (flavour == Flavour.OPENSHIFT && platform == PlatformType.AWS) {
            types.add("ValidAWSIdentityProvider");
        }
        Stream.concat(IF_REPORTED.stream(), Stream.of(Operation.values()).map(Operation::condition))
                .filter(type -> !types.contains(type))
                .filter(type -> reported(type).isPresent())
                .forEach(types::add);
        return Stream.concat(
                types.stream().map(this::repeated),
                flavour == Flavour.OPENSHIFT ? Stream.of(versionSucceeding()) : Stream.empty());
    }

    Verdict repeated(String type) {
        return reported(type)
                .map(condition -> Verdict.repeating(condition, tone(condition)))
                .orElseGet(() -> Verdict.unknown(type, silence()));
    }

    Optional<Condition> reported(String type) {
        return controlPlane.flatMap(it -> Condition.find(it.status().conditions(), type));
    }

    String silence() {
        return controlPlane.isEmpty()
                ? "There is no HostedControlPlane."
                : "Waiting for %s to report on the HostedControlPlane."
                        .formatted(flavour == Flavour.KUBERNETES ? "control-plane-service" : "control-plane-operator");
    }

    private Verdict versionSucceeding() {
        String type = "ClusterVersionSucceeding";
        return reported("ClusterVersionFailing")
                .map(failing -> new Verdict(
                        type,
                        Map.of("True", "False", "False", "True").getOrDefault(failing.status(), "Unknown"),
                        failing.reason(),
                        failing.message(),
                        Verdict.Tone.NEUTRAL))
                .orElseGet(() -> Verdict.unknown(type, silence()));
    }

    private static Verdict.Tone tone(Condition condition) {
        if (PASSING_REASONS.contains(condition.reason()) || !ANNOUNCED.contains(condition.type())) {
            return Verdict.Tone.NEUTRAL;
        }
        return condition.holds() != condition.type().equals(ConditionTypes.DEGRADED)
                ? Verdict.Tone.GOOD
                : Verdict.Tone.BAD;
    }
}
