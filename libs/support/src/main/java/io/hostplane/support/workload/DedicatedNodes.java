package io.hostplane.support.workload;

import io.fabric8.kubernetes.api.model.PreferredSchedulingTerm;
import io.fabric8.kubernetes.api.model.PreferredSchedulingTermBuilder;
import io.fabric8.kubernetes.api.model.Toleration;
import io.hostplane.api.Metadata;
import java.util.List;

/** HyperShift's labels, and taints, of nodes that are set aside for control planes or for one cluster. */
public final class DedicatedNodes {
    private static final String CONTROL_PLANE_NODE = Metadata.GROUP + "/control-plane";
    private static final String CLUSTER_NODE = Metadata.GROUP + "/cluster";

    private DedicatedNodes() {}

    /** For a pod of this control-plane namespace. */
    public static List<Toleration> tolerations(String namespace) {
        return List.of(tolerating(CONTROL_PLANE_NODE, "true"), tolerating(CLUSTER_NODE, namespace));
    }

    /** Prefers the nodes that are dedicated to this cluster over those for any control plane. */
    public static List<PreferredSchedulingTerm> preferences(String namespace) {
        return List.of(preferring(50, CONTROL_PLANE_NODE, "true"), preferring(100, CLUSTER_NODE, namespace));
    }

    private static Toleration tolerating(String key, String value) {
        return new Toleration("NoSchedule", key, "Equal", null, value);
    }

    private static PreferredSchedulingTerm preferring(int weight, String key, String value) {
        return new PreferredSchedulingTermBuilder()
                .withWeight(weight)
                .withNewPreference()
                .addNewMatchExpression()
                .withKey(key)
                .withOperator("In")
                .withValues(value)
                .endMatchExpression()
                .endPreference()
                .build();
    }
}
