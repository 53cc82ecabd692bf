package io.hostplane.hostedcluster.cluster.status;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Verdict;
import java.util.Optional;

/** What a reconciliation has seen of the server from which a cluster's workers boot. */
public interface IgnitionStatus {
    /** Returns a host, with a port unless a router serves it. */
    Optional<String> endpoint(HostedCluster cluster);

    /** Returns the condition {@code IgnitionEndpointAvailable}, if anything is known of it. */
    Optional<Verdict> verdict(RepeatedConditions conditions);
}
