package io.hostplane.api;

import io.fabric8.kubernetes.api.model.HasMetadata;

/** The marks of nodes that serve one cluster's requests alone, and of the clusters that ask for such. */
public final class RequestServing {
    /** Annotation of a HostedCluster: with the value {@link #DEDICATED}, it asks for a pair of nodes. */
    public static final String TOPOLOGY = Metadata.GROUP + "/topology";

    public static final String DEDICATED = "dedicated-request-serving-components";

    /** Annotation of a HostedCluster: it has its nodes. */
    public static final String SCHEDULED = Metadata.GROUP + "/cluster-scheduled";

    /** Annotation of a HostedCluster: further labels of the nodes to run on. */
    public static final String NODE_SELECTOR = Metadata.GROUP + "/request-serving-node-additional-selector";

    /** Label, and taint, of every such node. */
    public static final String NODE = Metadata.GROUP + "/request-serving-component";

    /** Label, and taint, of a node that one cluster has. The value is its control plane's namespace. */
    public static final String CLUSTER = Metadata.GROUP + "/cluster";

    /** Of a HostedCluster, until its pair is released. */
    public static final String FINALIZER = Metadata.GROUP + "/dedicated-request-serving-scheduler";

    private RequestServing() {}

    public static boolean isAskedBy(HasMetadata cluster) {
        return Metadata.annotation(cluster, TOPOLOGY)
                .filter(topology -> topology.strip().equalsIgnoreCase(DEDICATED))
                .isPresent();
    }
}
