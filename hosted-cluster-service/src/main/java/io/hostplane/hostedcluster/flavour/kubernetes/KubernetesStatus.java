package io.hostplane.hostedcluster.flavour.kubernetes;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.status.ClusterReport;
import io.hostplane.hostedcluster.cluster.status.FlavourStatus;
import io.hostplane.hostedcluster.cluster.status.IgnitionStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The status of a cluster whose control plane is run, and reported on, by control-plane-service. */
final class KubernetesStatus implements FlavourStatus {
    @Override
    public String reporter() {
        return "control-plane-service";
    }

    @Override
    public List<String> repeatedTypes(PlatformType platform) {
        return List.of(ConditionTypes.ALL_FIELDS_APPLIED);
    }

    @Override
    public Verdict progressing(ClusterReport report) {
        String type = ConditionTypes.PROGRESSING;
        Optional<Condition> current = report.conditions()
                .reported(type)
                .filter(condition -> Objects.equals(
                        condition.observedGeneration(),
                        report.controlPlane().orElseThrow().getMetadata().getGeneration()));
        if (current.isEmpty()) {
            return Verdict.neutral(
                    type, true, Reasons.ROLLING_OUT, report.conditions().noReportMessage());
        }
        Optional<String> addOns = report.awaitedAddOns();
        return addOns.isPresent() && current.get().reason().equals(Reasons.AS_EXPECTED)
                ? Verdict.neutral(type, true, Reasons.ROLLING_OUT, addOns.get())
                : Verdict.repeating(current.get(), Verdict.Tone.NEUTRAL);
    }

    @Override
    public boolean reportsVersionHistory() {
        return false;
    }

    @Override
    public IgnitionStatus unobservedIgnition() {
        return new SharedIgnitionStatus(Optional.empty());
    }

    @Override
    public String howToKeepDeleted(HostedCluster cluster) {
        boolean noStore = Condition.find(cluster.status().conditions(), ConditionTypes.BACKED_UP)
                .filter(condition -> condition.reason().equals(Reasons.NO_BACKUP_STORE))
                .isPresent();
        return "To keep the cluster: %srun 'hostplane backup %s', annotate it with %s=false, remove %s, and when it is gone run 'hostplane restore %2$s'."
                .formatted(
                        noStore ? "have a backup store set up, " : "",
                        Metadata.key(cluster),
                        GuestOptions.CLEAN_UP,
                        Metadata.PROTECT);
    }
}
