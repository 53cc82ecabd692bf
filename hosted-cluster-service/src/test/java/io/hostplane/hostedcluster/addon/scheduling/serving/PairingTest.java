package io.hostplane.hostedcluster.addon.scheduling.serving;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.testing.Examples;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class PairingTest {
    /** Each number is a node: its pair, zone, readiness and owner. Nodes without a pair, and half-marked pairs, are among them. */
    @Property(seed = "8", tries = 300)
    void noNodeAndNoFreePairIsGivenTwice(
            @ForAll @Size(max = 14) List<@IntRange(max = 239) Integer> codes, @ForAll @IntRange(max = 3) int claimant) {
        List<HostedCluster> clusters = IntStream.range(0, 4)
                .mapToObj(index -> Examples.cluster("n", "c" + index, "{}"))
                .toList();
        List<ServingNode> nodes = IntStream.range(0, codes.size())
                .mapToObj(index -> node(index, codes.get(index)))
                .toList();
        Pairing pairing = new Pairing(nodes, List.of(Claim.of("p1", clusters.get(claimant))));

        List<Assignment> assignments = clusters.stream()
                .map(cluster -> pairing.assign(cluster, Optional.empty()))
                .toList();

        assertThat(assignments.stream().flatMap(it -> it.nodes().stream()).map(ServingNode::name))
                .doesNotHaveDuplicates();
        assertThat(assignments.stream().flatMap(it -> it.pair().stream()).filter(pair -> !pair.isEmpty()))
                .doesNotHaveDuplicates();
        assertThat(assignments.get(claimant).pair()).contains("p1");
        assertThat(assignments).allSatisfy(assignment -> {
            assertThat(assignment.nodes()).extracting(ServingNode::zone).doesNotHaveDuplicates();
            assertThat(assignment.nodes())
                    .allMatch(node -> !node.taken() || node.cluster().equals(Metadata.key(assignment.cluster())));
        });
    }

    private static ServingNode node(int index, int code) {
        int owner = code / 24;
        return new ServingNode(
                new NodeBuilder()
                        .withNewMetadata()
                        .withName("node" + index)
                        .endMetadata()
                        .build(),
                "zone" + code % 3,
                code / 3 % 4 == 0 ? "" : "p" + code / 3 % 4,
                "",
                owner < 4 ? "n/c" + owner : "",
                owner < 5,
                code / 12 % 2 == 0 || owner > 6);
    }
}
