package io.hostplane.hostedcluster.cluster;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.infrastructure.ClusterInfrastructure;
import io.hostplane.hostedcluster.cluster.oidc.OidcPublisher;
import io.hostplane.hostedcluster.cluster.status.ClusterReport;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.fleet.RequestServingProperties;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** The beans that the steps of a HostedCluster's reconciliation and teardown use. */
@Component
record ClusterServices(
        StatusWriter statusWriter,
        Flavours flavours,
        ClusterValidator validator,
        ClusterInfrastructure infrastructure,
        OidcPublisher oidc,
        List<ClusterAddOn> addOns,
        RequestServingProperties requestServing) {
    /** How long the cache gets to show a write of ours that triggers no reconciliation by itself. */
    static final Duration TIME_FOR_THE_CACHE = Duration.ofMillis(200);

    /** Replaces the conditions, and leaves the rest of the status as it is. */
    void writeConditions(Context<HostedCluster> context, List<Verdict> verdicts) {
        statusWriter.write(
                context,
                verdicts,
                conditions -> ClusterReport.withConditions(context.getPrimaryResource(), conditions));
    }
}
