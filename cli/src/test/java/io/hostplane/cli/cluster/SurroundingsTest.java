package io.hostplane.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.hostplane.api.text.Documents;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SurroundingsTest {
    private static final String NODE = """
            items:
              - spec: {podCIDRs: [10.132.7.0/24]}
                status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: Hostname, address: a}, {type: InternalIP, address: 172.31.5.5}]}
            """;

    @Test
    void onBareNodesAClusterTakesANodePortAndRangesOfItsOwn() {
        Surroundings surroundings = of(Map.of(
                "/api/v1/nodes",
                NODE,
                "/apis/networking.k8s.io/v1/servicecidrs",
                "items: [{spec: {cidrs: [10.136.0.0/16]}}]"));

        assertThat(surroundings.runsProcesses()).isFalse();
        assertThat(surroundings.publishing()).isEqualTo(Surroundings.Publishing.NODEPORT);
        assertThat(surroundings.nodeAddress()).isEqualTo("172.31.5.5");
        assertThat(surroundings.ranges(Optional.empty(), Optional.empty()))
                .containsExactly("10.220.0.0/14", "172.29.0.0/16");
    }

    @Test
    void aRouterOrAWorkingLoadBalancerIsPreferred() {
        assertThat(of(Map.of(
                                "/api/v1/nodes",
                                NODE,
                                "/apis/config.openshift.io/v1",
                                "{}",
                                "/apis/route.openshift.io/v1",
                                "{}"))
                        .publishing())
                .isEqualTo(Surroundings.Publishing.ROUTE);
        assertThat(of(Map.of(
                                "/api/v1/nodes",
                                NODE,
                                "/api/v1/services",
                                "items: [{status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}}]"))
                        .publishing())
                .isEqualTo(Surroundings.Publishing.LOADBALANCER);
    }

    @Test
    void whoSeesNoNodeIsAskedForAnAddress() {
        assertThatThrownBy(of(Map.of())::nodeAddress).hasMessageContaining("--address");
    }

    private static Surroundings of(Map<String, String> answers) {
        return new Surroundings(
                path -> Optional.ofNullable(answers.get(path.split("\\?", 2)[0]))
                        .map(yaml -> Documents.read(yaml, path).get(0))
                        .orElse(MissingNode.getInstance()),
                true);
    }
}
