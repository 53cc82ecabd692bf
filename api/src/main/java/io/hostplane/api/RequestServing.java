package io.hostplane.api;

import io.fabric8.kubernetes.api.model.HasMetadata;

/** The labels, taints and annotations of request-serving nodes, which are dedicated to one cluster, and of the clusters that ask for them. */
public final class RequestServing {
    /** Annotation of a HostedCluster: with the value {@link #DEDICATED}, it asks for a pair of nodes. */
    public static final String TOPOLOGY = Metadata.GROUP + "/topology";

    public static final String DEDICATED = "dedicated-request-serving-components";

    /** This annotation shows that a HostedCluster has been given its dedicated nodes. */
    public static final String SCHEDULED = Metadata.GROUP + "/cluster-scheduled";

    /** Annotation of a HostedCluster: further labels of the nodes to run on. */
    public static final String NODE_SELECTOR = Metadata.GROUP + "/request-serving-node-additional-selector";

    /** Every request-serving node has this label and this taint. */
    public static final String NODE = Metadata.GROUP + "/request-serving-component";

    /** A node that is assigned to a cluster has this label and this taint. The value is the control plane's namespace. */
    public static final String CLUSTER = Metadata.GROUP + "/cluster";

    /** A HostedCluster has this finalizer until its pair of nodes is released. */
    public static final String FINALIZER = Metadata.GROUP + "/dedicated-request-serving-scheduler";

    private RequestServing() {}

    public static boolean isAskedBy(HasMetadata cluster) {
        return Metadata.annotation(cluster, TOPOLOGY)
                .filter(topology -> topology.strip().equalsIgnoreCase(DEDICATED))
                .isPresent();
    }
}
