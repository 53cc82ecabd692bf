package io.hostplane.hostedcluster.addon.scheduling.serving;

import static io.hostplane.hostedcluster.Installation.GROUP;
import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.RequestServing;
import io.hostplane.api.scheduling.ClusterSizingConfiguration;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.hostedcluster.addon.scheduling.sizing.Sizes;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Sizes, and the nodes and machines that follow them. The test does the work of Kubernetes' and OpenShift's own controllers. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Lengthy
class SizedSchedulerTest {
    private static final String MACHINES = "openshift-machine-api";
    private static final String VALID = "ClusterSizingConfigurationValid";

    @RegisterExtension
    static final Installation installation =
            new Installation("--hostplane.sizing.enabled=true", "--hostplane.request-serving.scale-down-delay=0s");

    private final KubernetesClient client = installation.client();
    private final Nodes nodes = new Nodes(installation);
    private final Resource<ClusterSizingConfiguration> configuration =
            client.resources(ClusterSizingConfiguration.class).withName("cluster");

    @Test
    @Order(1)
    void theUsualSizesAreMadeAndAGapIsReported() {
        installation.awaitWaiting("machine-sets", MachineApi.MachineSet.class);
        eventually(() -> assertThat(validity().holds()).isTrue());

        installation.patch(
                configuration.require(),
                "spec: {sizes: [{name: small, criteria: {from: 0, to: 1}}, {name: large, criteria: {from: 5}}]}");
        eventually(() -> assertThat(validity().message()).contains("no size for 2 nodes"));

        installation.patch(configuration.require(), """
                spec:
                  transitionDelay: {increase: 1s, decrease: 1s}
                  concurrency: {slidingWindow: 1s, limit: 10}
                  nonRequestServingNodesBufferPerZone: 1
                  sizes:
                    - name: small
                      criteria: {from: 0, to: 2}
                      effects: {kasGoMemLimit: 1GiB, maximumRequestsInflight: 50}
                      management: {nonRequestServingNodesPerZone: "0.2"}
                    - name: large
                      criteria: {from: 3}
                      effects: {kasGoMemLimit: 4GiB, resourceRequests: [{deploymentName: etcd, containerName: etcd, memory: 2Gi}]}
                      management: {nonRequestServingNodesPerZone: "1.5"}
                """);
        eventually(() -> assertThat(validity().holds()).isTrue());
        installation.server().install("openshift", List.of(MachineApi.MachineSet.class, MachineApi.Machine.class));
        installation.namespace(MACHINES);
        installation.awaitRunning("machine-sets");
    }

    @Test
    @Order(2)
    void aClusterIsSizedByItsNodesAndItsControlPlaneGetsTheEffects() {
        HasMetadata others = installation.create(MachineApi.MachineSet.class, """
                metadata:
                  namespace: openshift-machine-api
                  name: others
                  annotations: {machine.openshift.io/cluster-api-autoscaler-node-group-min-size: "1", machine.openshift.io/cluster-api-autoscaler-node-group-max-size: "9"}
                spec: {replicas: 1, template: {metadata: {labels: {machine.openshift.io/cluster-api-machine-type: non-serving-a}}}}
                """);
        ClusterHandle cluster = installation.cluster("growing", "{}", "{}");
        eventually(
                () -> assertThat(cluster.controlPlane().require().getMetadata().getAnnotations())
                        .containsEntry(ControlPlaneOptions.MEMORY_LIMIT, "1GiB")
                        .containsEntry(ControlPlaneOptions.MAX_REQUESTS, "50"));
        awaitReplicas(others, 2);

        installation.pool(cluster, "workers", "replicas: 3");

        eventually(() -> {
            assertThat(cluster.get().getMetadata().getLabels()).containsEntry(Sizes.LABEL, "large");
            assertThat(cluster.controlPlane().require().getMetadata().getAnnotations())
                    .containsEntry(ControlPlaneOptions.MEMORY_LIMIT, "4GiB")
                    .containsEntry(ControlPlaneOptions.REQUEST_OVERRIDE + "etcd.etcd", "memory=2Gi")
                    .doesNotContainKeys(ControlPlaneOptions.MAX_REQUESTS, RequestServing.SCHEDULED);
        });
        awaitReplicas(others, 3);

        installation.patchStatus(cluster.controlPlane().require(), "nodeCount: 1");
        eventually(() ->
                assertThat(cluster.condition("ClusterSizeComputed").reason()).isEqualTo("small"));
    }

    @Test
    @Order(3)
    void nodesAreSummonedResizedWithinTheirPairAndGivenUp() {
        List<HasMetadata> small = machineSets("small");
        List<HasMetadata> large = machineSets("large");
        ClusterHandle cluster = installation.cluster("dedicated", Nodes.DEDICATED, "{}");

        summon(cluster, "small", small);
        awaitOn(cluster, "small");
        installation.assertRestartWritesNothing(
                "request-serving", "machine-sets", "cluster-sizing", "sizing-configuration");

        cluster.annotate(GROUP + "cluster-size-override", "large");
        summon(cluster, "large", large);
        awaitOn(cluster, "large");
        small.forEach(set -> awaitReplicas(set, 0));

        cluster.deleteAndAwait();
        large.forEach(set -> awaitReplicas(set, 0));
        eventually(() -> assertThat(client.configMaps()
                        .inNamespace(Placeholders.NAMESPACE)
                        .withLabel(GROUP + "pairlabel")
                        .list()
                        .getItems())
                .isEmpty());
    }

    @Test
    @Order(4)
    void standingPlaceholdersFollowTheirNumber() {
        Supplier<List<Deployment>> standing = () -> client.apps()
                .deployments()
                .inNamespace(Placeholders.NAMESPACE)
                .list()
                .getItems();
        String patch = "spec: {sizes: [{name: small, criteria: {from: 0}, management: {placeholders: %d}}]}";

        installation.patch(configuration.require(), patch.formatted(2));
        eventually(() -> assertThat(standing.get())
                .extracting(it -> it.getMetadata().getName())
                .containsExactly("placeholder-small-0", "placeholder-small-1"));

        installation.patch(configuration.require(), patch.formatted(0));
        eventually(() -> assertThat(standing.get()).isEmpty());
    }

    @AfterAll
    static void removeConfiguration() {
        installation.client().resources(ClusterSizingConfiguration.class).delete();
    }

    private void summon(ClusterHandle cluster, String size, List<HasMetadata> sets) {
        var placeholder = client.apps()
                .deployments()
                .inNamespace(Placeholders.NAMESPACE)
                .withName(cluster.controlPlaneNamespace());
        eventually(() -> assertThat(
                        placeholder.require().getSpec().getTemplate().getSpec().getNodeSelector())
                .containsEntry(ServingNode.SIZE, size));
        PodTemplateSpec template = placeholder.require().getSpec().getTemplate();
        template.getMetadata().setGenerateName("pending-");
        Stream.of(1, 2)
                .forEach(unused -> eventually(() -> client.pods()
                        .inNamespace(Placeholders.NAMESPACE)
                        .resource(new PodBuilder()
                                .withMetadata(template.getMetadata())
                                .withSpec(template.getSpec())
                                .build())
                        .create()));

        sets.forEach(set -> {
            awaitReplicas(set, 1);
            installation.create(
                    MachineApi.Machine.class,
                    "metadata: {namespace: %s, name: %s, labels: {machine.openshift.io/cluster-api-machineset: %2$s}}"
                            .formatted(MACHINES, set.getMetadata().getName()));
        });
        nodes.addPair("pair", size);
        eventually(() -> assertThat(placeholder.get()).isNull());
        client.pods().inNamespace(Placeholders.NAMESPACE).delete();
    }

    private void awaitOn(ClusterHandle cluster, String size) {
        eventually(
                () -> assertThat(cluster.controlPlane().require().getMetadata().getAnnotations())
                        .containsEntry(RequestServing.NODE_SELECTOR, ServingNode.SIZE + "=" + size));
        assertThat(nodes.of(cluster))
                .filteredOn(node -> node.size().equals(size))
                .hasSize(2);
    }

    private List<HasMetadata> machineSets(String size) {
        return Stream.of("a", "b")
                .<HasMetadata>map(zone -> installation.create(MachineApi.MachineSet.class, """
                metadata: {namespace: openshift-machine-api, name: pair-%s-%s}
                spec:
                  replicas: 0
                  template:
                    spec:
                      metadata:
                        labels:
                          hypershift.openshift.io/request-serving-component: "true"
                          hypershift.openshift.io/cluster-size: %1$s
                          osd-fleet-manager.openshift.io/paired-nodes: pair
                """.formatted(size, zone)))
                .toList();
    }

    private static void awaitReplicas(HasMetadata set, int replicas) {
        eventually(() -> assertThat(installation.read(set).at("/spec/replicas").asInt())
                .as(set.getMetadata().getName())
                .isEqualTo(replicas));
    }

    private Condition validity() {
        return Condition.find(configuration.require().getStatus().conditions(), VALID)
                .orElseThrow();
    }
}
