package io.hostplane.support.workload;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraintBuilder;
import io.hostplane.api.Metadata;
import java.util.List;
import java.util.Map;

/** Where the pods beside an OpenShift control plane are scheduled. */
final class PodScheduling {
    private static final String HOST = "kubernetes.io/hostname";

    private PodScheduling() {}

    /** Prefers the nodes that are dedicated to this control plane, then those for any, and nodes that run its other pods. */
    static void place(PodSpec pod, WorkloadInputs inputs) {
        pod.setNodeSelector(requireNonNullElse(inputs.nodeSelector(), Map.of()));
        pod.getTolerations().addAll(DedicatedNodes.tolerations(inputs.namespace()));
        pod.getTolerations().addAll(requireNonNullElse(inputs.tolerations(), List.of()));
        pod.setAffinity(new AffinityBuilder()
                .withNewNodeAffinity()
                .withPreferredDuringSchedulingIgnoredDuringExecution(DedicatedNodes.preferences(inputs.namespace()))
                .endNodeAffinity()
                .withNewPodAffinity()
                .addNewPreferredDuringSchedulingIgnoredDuringExecution()
                .withWeight(100)
                .withNewPodAffinityTerm()
                .withTopologyKey(HOST)
                .withNewLabelSelector()
                .addToMatchLabels(Metadata.CONTROL_PLANE_LABEL, inputs.namespace())
                .endLabelSelector()
                .endPodAffinityTerm()
                .endPreferredDuringSchedulingIgnoredDuringExecution()
                .endPodAffinity()
                .build());
    }

    /** Spreads the pods over the available nodes and zones. Anti-affinity would leave replicas pending where there are too few. */
    static void spread(PodSpec pod, Map<String, String> selector) {
        pod.setTopologySpreadConstraints(List.of(
                across("topology.kubernetes.io/zone", "ScheduleAnyway", selector),
                across(HOST, "DoNotSchedule", selector)));
    }

    private static TopologySpreadConstraint across(String topology, String otherwise, Map<String, String> selector) {
        return new TopologySpreadConstraintBuilder()
                .withTopologyKey(topology)
                .withMaxSkew(1)
                .withWhenUnsatisfiable(otherwise)
                .withNodeTaintsPolicy("Honor")
                .withNewLabelSelector()
                .withMatchLabels(selector)
                .endLabelSelector()
                .build();
    }
}
