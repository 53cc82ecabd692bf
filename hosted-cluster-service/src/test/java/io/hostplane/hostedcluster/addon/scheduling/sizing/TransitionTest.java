package io.hostplane.hostedcluster.addon.scheduling.sizing;

import static io.hostplane.hostedcluster.Installation.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.scheduling.ClusterSizingConfiguration;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterStatus;
import io.hostplane.common.status.Problem;
import io.hostplane.testing.Examples;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransitionTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final String TWO = "{name: small, criteria: {from: 0, to: 10}}, {name: large, criteria: {from: 11}}";

    private final Sizes sizes = sizes(TWO);
    private final TransitionSlots slots = new TransitionSlots();

    @Test
    void theFirstSizeComesAtOnceAndEachChangeAfterItsOwnDelay() {
        HostedCluster cluster = cluster("a");
        assertThat(step(cluster, 10, 0).size()).isEqualTo("small");

        assertThat(step(cluster, 11, 100).next()).contains(START.plusSeconds(130));
        assertThat(step(cluster, 11, 129).size()).isEqualTo("small");
        assertThat(step(cluster, 11, 130).size()).isEqualTo("large");
        assertThat(step(cluster, 0, 200).next()).contains(START.plusSeconds(800));
    }

    @Test
    void aCountThatComesBackBeginsTheDelayAgain() {
        HostedCluster cluster = cluster("a");
        step(cluster, 0, 0);
        step(cluster, 11, 10);
        step(cluster, 10, 20);

        assertThat(step(cluster, 11, 39).next()).contains(START.plusSeconds(69));
    }

    @Test
    void theFleetHasItsLimitOfChangesInTheWindowThoughNoCacheShowsThem() {
        List<HostedCluster> fleet =
                Stream.of("a", "b", "c").map(TransitionTest::cluster).toList();
        fleet.forEach(cluster -> {
            step(cluster, 0, 0);
            step(cluster, 11, 1000);
        });

        assertThat(fleet)
                .extracting(cluster -> step(cluster, 11, 1030).size())
                .containsExactly("large", "large", "small");
        assertThat(Condition.find(fleet.get(2).status().conditions(), Transition.PENDING)
                        .orElseThrow()
                        .reason())
                .isEqualTo("ConcurrencyLimitReached");
        assertThat(step(fleet.get(2), 11, 1030).next()).contains(START.plusSeconds(1630));
        assertThat(step(fleet.get(2), 11, 1630).size()).isEqualTo("large");
        assertThat(new TransitionSlots().take(cluster("d"), fleet.stream(), sizes, START.plusSeconds(1600)))
                .as("After a restart")
                .isPresent();
    }

    @Test
    void anOverrideWinsInAnyCaseAndAnUnknownOneIsNamed() {
        HostedCluster cluster = cluster("a");
        cluster.getMetadata().getAnnotations().put(Transition.OVERRIDE, " Large ");
        assertThat(step(cluster, 0, 0).size()).isEqualTo("large");

        cluster.getMetadata().getAnnotations().put(Transition.OVERRIDE, "huge");
        Transition transition = step(cluster, 0, 9999);

        assertThat(transition.size()).isEqualTo("large");
        assertThat(Condition.find(transition.conditions(), Transition.REQUIRED)
                        .orElseThrow()
                        .message())
                .contains("one of small, large");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {name: a, criteria: {from: 0, to: 1}}, {name: b, criteria: {from: 3}}           | no size for 2 nodes
            {name: a, criteria: {from: 0, to: 3}}, {name: b, criteria: {from: 3}}           | two sizes for 3 nodes
            {name: a, criteria: {from: 0, to: 2147483647}}                                  | no size for 2147483648 nodes
            {name: a b, criteria: {from: 0}}                                                | the name 'a b'
            {name: a, criteria: {from: 0}, effects: {machineHealthCheckTimeout: soon}}      | machineHealthCheckTimeout
            {name: a, criteria: {from: 0}, effects: {etcdPriorityClassName: system-a}}      | No cluster would take them
            """)
    void aWrongConfigurationIsRefused(String text, String words) {
        assertThatThrownBy(() -> sizes(text)).isInstanceOf(Problem.class).hasMessageContaining(words);
    }

    private Transition step(HostedCluster cluster, long nodes, long seconds) {
        Instant now = START.plusSeconds(seconds);
        Transition transition = Transition.of(
                cluster, sizes, Optional.of(nodes), now, () -> slots.take(cluster, Stream.empty(), sizes, now));
        cluster.setStatus(JSON.convertValue(Map.of("conditions", transition.conditions()), HostedClusterStatus.class));
        return transition;
    }

    private static HostedCluster cluster(String name) {
        HostedCluster cluster = Examples.cluster("clusters", name, "{}");
        cluster.getMetadata().setUid(name);

        return cluster;
    }

    private static Sizes sizes(String text) {
        return Sizes.of(JSON.convertValue(
                json("{metadata: {name: cluster}, spec: {concurrency: {slidingWindow: 10m, limit: 2}, sizes: [%s]}}"
                        .formatted(text)),
                ClusterSizingConfiguration.class));
    }
}
