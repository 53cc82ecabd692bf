package io.hostplane.hostedcluster.flavour.openshift;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.status.ClusterReport;
import io.hostplane.hostedcluster.cluster.status.FlavourStatus;
import io.hostplane.hostedcluster.cluster.status.IgnitionStatus;
import io.hostplane.hostedcluster.cluster.status.RepeatedConditions;
import io.hostplane.hostedcluster.cluster.status.VersionHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The status of a cluster whose control plane is run, and reported on, by its release's operator. */
final class OpenShiftStatus implements FlavourStatus {
    private static final Verdict NOT_BACKED_UP = Verdict.neutral(
            ConditionTypes.BACKED_UP,
            false,
            Reasons.BACKUPS_NOT_SUPPORTED,
            "Hostplane takes no backups of an OpenShift cluster, whose etcd its release runs. Unless you take them yourself, there is no way back from a deletion or a loss of its data.");

    private static final List<String> REPEATED = List.of(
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

    @Override
    public String reporter() {
        return "control-plane-operator";
    }

    @Override
    public List<String> repeatedTypes(PlatformType platform) {
        List<String> types = new ArrayList<>(REPEATED);
        if (platform == PlatformType.AWS) {
            types.add("ValidAWSIdentityProvider");
        }
        return types;
    }

    @Override
    public List<Verdict> derivedConditions(RepeatedConditions conditions) {
        return List.of(versionSucceeding(conditions));
    }

    @Override
    public List<Verdict> specConditions(HostedCluster cluster) {
        List<Verdict> verdicts = new ArrayList<>();
        verdicts.add(
                cluster.getSpec().autoNode() == null
                        ? Verdict.neutral(
                                "AutoNodeEnabled", false, "AutoNodeNotConfigured", "spec.autoNode is not set.")
                        : Verdict.neutral(
                                "AutoNodeEnabled",
                                false,
                                Reasons.FIELDS_IGNORED,
                                "spec.autoNode has no effect: Hostplane deploys no Karpenter."));
        ignoredOperations(cluster).ifPresent(verdicts::add);
        return verdicts;
    }

    @Override
    public List<Verdict> constantConditions() {
        return List.of(NOT_BACKED_UP);
    }

    @Override
    public Verdict progressing(ClusterReport report) {
        String type = ConditionTypes.PROGRESSING;

        // As with HyperShift, the rollout itself shows in ClusterVersionProgressing.
        boolean handingOver = report.controlPlane()
                .map(it -> it.status().versionStatus())
                .flatMap(reported -> report.target().filter(target -> !VersionHistory.hasTakenUp(reported, target)))
                .isPresent();
        return handingOver
                ? Verdict.neutral(
                        type, true, "Progressing", "Waiting for the control plane to take up the new release.")
                : Verdict.neutral(type, false, Reasons.AS_EXPECTED, "The control plane has been given the release.");
    }

    @Override
    public boolean reportsVersionHistory() {
        return true;
    }

    @Override
    public IgnitionStatus unobservedIgnition() {
        return IgnitionServerStatus.NONE;
    }

    @Override
    public String howToKeepDeleted(HostedCluster cluster) {
        return "Move its workloads to another cluster, and then remove the annotation.";
    }

    private static Verdict versionSucceeding(RepeatedConditions conditions) {
        String type = "ClusterVersionSucceeding";
        return conditions
                .reported("ClusterVersionFailing")
                .map(failing -> new Verdict(
                        type,
                        Map.of("True", "False", "False", "True").getOrDefault(failing.status(), "Unknown"),
                        failing.reason(),
                        failing.message(),
                        Verdict.Tone.NEUTRAL))
                .orElseGet(() -> Verdict.unknown(type, conditions.noReportMessage()));
    }

    private static Optional<Verdict> ignoredOperations(HostedCluster cluster) {
        List<String> ignored = Operation.annotations()
                .filter(name -> Operation.value(cluster, name).isPresent())
                .toList();
        if (ignored.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Verdict.bad(
                ConditionTypes.ALL_FIELDS_APPLIED,
                false,
                new Problem(
                        Reasons.FIELDS_IGNORED,
                        "These annotations have no effect on an OpenShift cluster, whose payload runs the control plane: %s. Remove them."
                                .formatted(String.join(", ", ignored)))));
    }
}
