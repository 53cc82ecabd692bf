package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Users reach the API server at an IPv6 address. {@link WorkerLab} publishes one under a DNS name. */
@InLab
@Lengthy
class PublishingLab {
    private static final String IPV6_FIRST =
            "networking: {serviceNetwork: [{cidr: 'fd00:10::/108'}, {cidr: 10.96.0.0/16}], clusterNetwork: [{cidr: 'fd00:11::/56'}, {cidr: 10.132.0.0/14}]}";

    @Test
    void ipv6StaysPrimaryOnANodePortAndBehindALoadBalancer(Lab lab) {
        assumeFalse(lab.enforcesPolicies(), "The lab has no IPv6 under kube-router");
        ClusterHandle byNodePort = lab.create(lab.cluster("six", lab.nodeIpv6(), IPV6_FIRST));
        ClusterHandle balanced =
                lab.create("balanced", "{%s, %s}".formatted(IPV6_FIRST, Examples.services("{type: LoadBalancer}")));
        // In place of a load balancer's controller. kube-proxy then serves the address.
        eventually(() -> apiServerService(balanced)
                .subresource("status")
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        "{\"status\":{\"loadBalancer\":{\"ingress\":[{\"ip\":\"%s\"}]}}}".formatted(lab.nodeIpv6())));

        for (ClusterHandle cluster : List.of(byNodePort, balanced)) {
            Endpoint published = cluster.awaitSettled().get().status().controlPlaneEndpoint();
            assertThat(published.host()).isEqualTo(lab.nodeIpv6());
            assertThat(lab.kubectl(cluster, "get", "service/kubernetes", "endpoints/kubernetes")
                            .succeeded())
                    .contains("fd00:10::1", published.url().replace("https://", ""));
        }
        assertThat(apiServerService(byNodePort).get().getSpec().getIpFamilies()).containsExactly("IPv6");
    }

    private static Resource<Service> apiServerService(ClusterHandle cluster) {
        return cluster.management()
                .services()
                .inNamespace(cluster.controlPlaneNamespace())
                .withName("kube-apiserver");
    }
}
