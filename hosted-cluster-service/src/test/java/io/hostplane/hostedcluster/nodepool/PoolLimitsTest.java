package io.hostplane.hostedcluster.nodepool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.contract.PoolNodes;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.flavour.kubernetes.KubernetesPoolFlavour;
import io.hostplane.hostedcluster.platform.GivenPool;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PoolLimitsTest {
    @Test
    void theNameOfAKubernetesPool() {
        IntFunction<NodePool> named = length -> new GivenPool()
                .pool("metadata: {name: %s}".formatted("p".repeat(length)))
                .spec("release: {image: 'registry.k8s.io/kube-apiserver:v1.34.3'}")
                .input()
                .pool();

        assertThatCode(() -> PoolChecks.nodes(named.apply(63), new KubernetesPoolFlavour()))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> PoolChecks.nodes(named.apply(64), new KubernetesPoolFlavour()))
                .hasMessageContaining("metadata.name has more than 63 characters");
    }

    @Test
    void theVersionsInAStatus() {
        assertThat(reported(100)).hasSize(100);
        assertThat(reported(101)).isEqualTo(reported(100));
    }

    private static List<?> reported(int versions) {
        List<PoolNodes.Count> counts = IntStream.range(100, 100 + versions)
                .mapToObj(patch -> new PoolNodes.Count("v1.34." + patch, 1, 0))
                .toList();
        return new PoolReport(
                        new GivenPool().kubernetes().input(),
                        new KubernetesPoolFlavour(),
                        Optional.empty(),
                        false,
                        Optional.empty(),
                        Optional.empty(),
                        new CountedNodes(Optional.of(counts)),
                        List.of(),
                        Optional.empty())
                .status(List.of())
                .nodesInfo()
                .nodeVersions();
    }
}
