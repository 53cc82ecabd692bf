package io.hostplane.hostedcluster.addon.scheduling.serving;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.PodAffinity;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodAffinityTermBuilder;
import io.fabric8.kubernetes.api.model.PodAntiAffinity;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.scheduling.SizeClass;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.addon.scheduling.sizing.Sizes;
import io.hostplane.support.workload.StaticObjects;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Deployments that do nothing but need request-serving nodes. While their pods are pending, an autoscaler brings such nodes.
 *
 * @param takenPairs the pairs that clusters hold
 */
public record Placeholders(String image, List<String> takenPairs) {
    public static final String NAMESPACE = "hypershift-request-serving-node-placeholders";
    public static final String LABEL = Metadata.GROUP + "/placeholder";

    /** A mistyped number must not fill the cluster with Deployments. */
    private static final int MAX_PER_SIZE = 100;

    private static final StaticObjects FILES = new StaticObjects(Placeholders.class);

    static void createNamespace(KubernetesClient client) {
        if (client.namespaces().withName(NAMESPACE).get() == null) {
            client.resource(new NamespaceBuilder()
                            .withNewMetadata()
                            .withName(NAMESPACE)
                            .addToLabels(Metadata.GROUP + "/component", "placeholders")
                            .endMetadata()
                            .build())
                    .create();
        }
    }

    /** Returns the Deployments that each hold one spare pair of this size. Throws a {@link Problem} if the size asks for too many. */
    List<Deployment> spares(SizeClass size) {
        long count = Optional.ofNullable(size.management())
                .map(SizeClass.Management::placeholders)
                .orElse(0L);
        if (count > MAX_PER_SIZE) {
            throw Problem.invalid("The size '%s' has %d in management.placeholders. Make it %d or fewer."
                    .formatted(size.name(), count, MAX_PER_SIZE));
        }
        return LongStream.range(0, count)
                .mapToObj(index -> deployment(
                        "placeholder-%s-%d"
                                .formatted(size.name().toLowerCase(Locale.ROOT).replace('_', '-'), index),
                        Map.of(LABEL, Long.toString(index), Sizes.LABEL, size.name()),
                        size,
                        Optional.empty(),
                        Assignment.NODES))
                .toList();
    }

    /** Returns a Deployment whose pending pods ask for the nodes that a sized cluster lacks, if it lacks any. */
    Optional<Deployment> forMissingNodes(Assignment assignment) {
        String name = Names.controlPlaneNamespace(assignment.cluster());
        int missing = Assignment.NODES - assignment.nodes().size();
        return assignment
                .size()
                .filter(size -> missing > 0)
                .map(size -> deployment(name, Map.of(LABEL, name), size, assignment.pair(), missing));
    }

    private Deployment deployment(
            String name, Map<String, String> labels, SizeClass size, Optional<String> pair, int replicas) {
        PodSpec pod = FILES.read("placeholder-pod", PodSpec.class);
        pod.getContainers().get(0).setImage(image);
        pod.getNodeSelector().put(ServingNode.SIZE, size.name());
        pair.ifPresent(known -> pod.getNodeSelector().put(ServingNode.PAIR, known));
        pod.setAffinity(affinity(new TreeMap<>(labels), pair.isPresent()));
        return new DeploymentBuilder()
                .withNewMetadata()
                .withNamespace(NAMESPACE)
                .withName(name)
                .withLabels(labels)
                .endMetadata()
                .withNewSpec()
                .withReplicas(replicas)
                .withRevisionHistoryLimit(0)
                .withNewStrategy()
                .withType("Recreate")
                .endStrategy()
                .withSelector(new LabelSelector(List.of(), labels))
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels)
                .endMetadata()
                .withSpec(pod)
                .endTemplate()
                .endSpec()
                .build();
    }

    /** A placeholder's pods share one pair, which no other placeholder uses, and run in different zones. */
    private Affinity affinity(SortedMap<String, String> labels, boolean hasPair) {
        LabelSelector own = new LabelSelector(List.of(), labels);
        List<PodAffinityTerm> apart = new ArrayList<>(List.of(term(own, ServingNode.ZONE)));
        labels.forEach((key, value) -> apart.add(term(
                new LabelSelector(
                        List.of(
                                new LabelSelectorRequirement(LABEL, "Exists", List.of()),
                                new LabelSelectorRequirement(key, "NotIn", List.of(value))),
                        Map.of()),
                ServingNode.PAIR)));
        AffinityBuilder affinity = new AffinityBuilder()
                .withPodAffinity(new PodAffinity(List.of(), List.of(term(own, ServingNode.PAIR))))
                .withPodAntiAffinity(new PodAntiAffinity(List.of(), apart));
        if (!hasPair && !takenPairs.isEmpty()) {
            affinity.withNewNodeAffinity()
                    .withNewRequiredDuringSchedulingIgnoredDuringExecution()
                    .addNewNodeSelectorTerm()
                    .addNewMatchExpression()
                    .withKey(ServingNode.PAIR)
                    .withOperator("NotIn")
                    .withValues(takenPairs)
                    .endMatchExpression()
                    .endNodeSelectorTerm()
                    .endRequiredDuringSchedulingIgnoredDuringExecution()
                    .endNodeAffinity();
        }
        return affinity.build();
    }

    private static PodAffinityTerm term(LabelSelector pods, String topology) {
        return new PodAffinityTermBuilder()
                .withLabelSelector(pods)
                .withTopologyKey(topology)
                .build();
    }
}
