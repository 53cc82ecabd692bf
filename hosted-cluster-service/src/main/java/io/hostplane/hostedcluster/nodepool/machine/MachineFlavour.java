package io.hostplane.hostedcluster.nodepool.machine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.v1beta1.NodePoolSpec;

/** How a pool's Cluster API objects differ between Kubernetes and OpenShift. */
public interface MachineFlavour {
    /** Returns the version as a Machine's spec spells it. */
    String machineVersion(String version);

    /** Adds the pool's node labels and taints to its Machines' metadata, if the control plane takes them from there. */
    default void describeNodes(NodePoolSpec pool, ObjectNode labels, ObjectNode annotations) {}

    /** Returns whether the control plane upgrades the running nodes of an {@code InPlace} pool. */
    boolean upgradesInPlace();
}
