package io.hostplane.common.logging;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;

/** The logging context's entry that names the cluster a line is about. */
public final class ClusterContext {
    public static final String KEY = "cluster";

    private ClusterContext() {}

    /** The HostedCluster that a resource belongs to, as {@code namespace/name}; else the resource itself. */
    public static String of(HasMetadata resource) {
        return Metadata.annotation(resource, Metadata.CLUSTER).orElseGet(() -> Metadata.key(resource));
    }
}
