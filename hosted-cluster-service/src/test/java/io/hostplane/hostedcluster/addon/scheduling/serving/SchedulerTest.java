package io.hostplane.hostedcluster.addon.scheduling.serving;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Taint;
import io.hostplane.api.RequestServing;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Without sizing. */
class SchedulerTest {
    private static final String ASSIGNED = "RequestServingNodesAssigned";

    @RegisterExtension
    static final Installation installation = new Installation();

    private final Nodes nodes = new Nodes(installation);

    @Test
    @Lengthy
    void clustersThatAskAtOnceGetAPairEachAcrossARestartAndItsNodesGoWithThem() {
        List<ClusterHandle> clusters = IntStream.range(0, 4)
                .mapToObj(index -> installation.cluster("c" + index, Nodes.DEDICATED, "{}"))
                .toList();
        eventually(() -> assertThat(clusters.get(3).condition(ASSIGNED).message())
                .contains("Waiting for 2 ready nodes, in different zones"));

        installation.service().whileStopped(() -> {
            Stream.of("one", "two").forEach(pair -> nodes.addPair(pair, "any"));
            // This is the state that a service leaves if it stops right after its claim.
            nodes.addPair("three", "any");
            Claim.of("three", clusters.get(3).get()).take(installation.client());
        });

        eventually(() -> assertThat(clusters)
                .filteredOn(cluster -> cluster.condition(ASSIGNED).holds())
                .hasSize(3));
        List<ClusterHandle> served = clusters.stream()
                .filter(cluster -> cluster.condition(ASSIGNED).holds())
                .toList();
        assertThat(served)
                .extracting(cluster ->
                        nodes.of(cluster).stream().map(ServingNode::pair).toList())
                .containsExactlyInAnyOrder(List.of("one", "one"), List.of("two", "two"), List.of("three", "three"));
        ClusterHandle last = clusters.get(3);
        assertThat(nodes.of(last)).allSatisfy(node -> {
            assertThat(node.pair()).isEqualTo("three");
            assertThat(node.node().getSpec().getTaints())
                    .contains(new Taint("NoSchedule", RequestServing.CLUSTER, null, last.controlPlaneNamespace()));
        });
        assertThat(last.get().getMetadata().getAnnotations()).containsEntry(RequestServing.SCHEDULED, "true");
        installation.assertRestartWritesNothing("request-serving");

        installation.discard(last.get());
        eventually(() -> assertThat(installation.client().nodes().list().getItems())
                .extracting(node -> node.getMetadata().getName())
                .hasSize(4)
                .noneMatch(name -> name.startsWith("three")));
        nodes.addPair("three", "new");
        clusters.subList(0, 3)
                .forEach(cluster -> eventually(
                        () -> assertThat(cluster.condition(ASSIGNED).holds()).isTrue()));
    }

    @Test
    void ofManyWhoClaimOnePairAtOnceOneGetsIt() {
        List<HostedCluster> rivals = IntStream.range(0, 4)
                .mapToObj(index ->
                        installation.cluster("rival" + index, "{}", "{}").get())
                .toList();
        Placeholders.createNamespace(installation.client());

        List<CompletableFuture<Boolean>> attempts = rivals.stream()
                .map(cluster -> CompletableFuture.supplyAsync(
                                () -> Claim.of("Contested_Pair", cluster).take(installation.client()),
                                task -> new Thread(task).start())
                        .exceptionally(conflict -> false))
                .toList();

        assertThat(attempts).filteredOn(CompletableFuture::join).hasSize(1);
    }
}
