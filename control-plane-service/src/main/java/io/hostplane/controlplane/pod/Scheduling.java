package io.hostplane.controlplane.pod;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodAffinityTermBuilder;
import io.fabric8.kubernetes.api.model.PodAntiAffinity;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.WeightedPodAffinityTerm;
import io.hostplane.api.RequestServing;
import io.hostplane.controlplane.component.Components;
import io.hostplane.support.spec.Specs;
import io.hostplane.support.workload.DedicatedNodes;
import java.util.List;
import java.util.Map;

/** Where a component's pods may and should run. */
record Scheduling(PodSettings settings, PodRuntimeProperties.Spread spread) {
    private static final List<String> FAILURE_DOMAINS =
            List.of("kubernetes.io/hostname", "topology.kubernetes.io/zone");
    private static final int HIGHEST_WEIGHT = 100;

    boolean requiresRoom(String component) {
        return spread == PodRuntimeProperties.Spread.REQUIRED && settings.replicas(component) > 1;
    }

    PodSpecBuilder podOf(String component) {
        PodSpecBuilder pod = new PodSpecBuilder()
                .withPriorityClassName(Specs.valid(() -> settings.options()
                        .priorityClass(Components.named(component).priority())))
                .withNodeSelector(requireNonNullElse(settings.spec().nodeSelector(), Map.<String, String>of()))
                .addAllToTolerations(DedicatedNodes.tolerations(settings.namespace()))
                .addAllToTolerations(requireNonNullElse(settings.spec().tolerations(), List.of()))
                .withNewAffinity()
                .withNewNodeAffinity()
                .withPreferredDuringSchedulingIgnoredDuringExecution(DedicatedNodes.preferences(settings.namespace()))
                .endNodeAffinity()
                .withPodAntiAffinity(settings.replicas(component) > 1 ? apart(component) : null)
                .endAffinity();
        return settings.isOnDedicatedNodes(component)
                ? pod.addToNodeSelector(Specs.valid(settings.options()::dedicatedNodeLabels))
                        .addToNodeSelector(RequestServing.NODE, "true")
                        .addToNodeSelector(RequestServing.CLUSTER, settings.namespace())
                        .addNewToleration("NoSchedule", RequestServing.NODE, "Equal", null, "true")
                : pod;
    }

    private PodAntiAffinity apart(String component) {
        List<PodAffinityTerm> terms = FAILURE_DOMAINS.stream()
                .map(domain -> new PodAffinityTermBuilder()
                        .withLabelSelector(ObjectParts.podsOf(component))
                        .withTopologyKey(domain)
                        .build())
                .toList();
        return requiresRoom(component)
                ? new PodAntiAffinity(List.of(), terms)
                : new PodAntiAffinity(
                        terms.stream()
                                .map(term -> new WeightedPodAffinityTerm(term, HIGHEST_WEIGHT))
                                .toList(),
                        List.of());
    }
}
