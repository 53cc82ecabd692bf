package io.hostplane.hostedcluster.cluster.status;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.common.status.Verdict;
import java.util.List;

/** The parts of a HostedCluster's status that differ between Kubernetes and OpenShift. No method makes a request. */
public interface FlavourStatus {
    /** Returns the name of the program that reports on the HostedControlPlane. */
    String reporter();

    /** Returns the control plane's conditions that this flavour always shows, besides those that both do. */
    List<String> repeatedTypes(PlatformType platform);

    /** Returns the conditions that are worked out from the control plane's. */
    default List<Verdict> derivedConditions(RepeatedConditions conditions) {
        return List.of();
    }

    /** Returns the conditions about parts of the spec that have no effect in this flavour. */
    default List<Verdict> specConditions(HostedCluster cluster) {
        return List.of();
    }

    /** Returns the conditions that are the same for every cluster of this flavour. */
    default List<Verdict> constantConditions() {
        return List.of();
    }

    /** Returns the condition {@code Progressing} of a cluster that is neither paused nor blocked. */
    Verdict progressing(ClusterReport report);

    /** Returns whether the control plane reports its own version history. If not, this service records it. */
    boolean reportsVersionHistory();

    /** Returns the status of an Ignition server that has not been observed. */
    IgnitionStatus unobservedIgnition();

    /** Tells the user how to save a protected cluster that has been deleted. */
    String howToKeepDeleted(HostedCluster cluster);
}
