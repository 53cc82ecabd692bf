package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.e2e.Command;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users, and the guest's own pods, reach the API server at every kind of address. */
@InLab
class PublishingLab {
    private static final String IPV6_FIRST =
            "networking: {serviceNetwork: [{cidr: 'fd00:10::/108'}, {cidr: 10.96.0.0/16}], clusterNetwork: [{cidr: 'fd00:11::/56'}, {cidr: 10.132.0.0/14}]}";

    @Test
    void behindADnsNameTheGuestsOwnServiceWorksAndIsRepaired(Lab lab) throws IOException {
        ClusterHandle cluster =
                lab.create(lab.cluster("named", lab.nodeDnsName(), "{}")).awaitSettled();
        assertThat(cluster.kubeconfig()).contains("https://api.lab.test:3");
        lab.kubectl(cluster, "delete", "endpointslice/kubernetes").succeeded();

        // The guest's kube-proxy on a machine of its own, which then connects as a pod would.
        Path machine = lab.directory().resolve("worker");
        node("create", machine.toString());
        try (KubernetesClient guest = cluster.connect()) {
            node(
                    "connect",
                    machine.toString(),
                    lab.directory().resolve("client").toString(),
                    "20");
            Files.writeString(
                    machine.resolve("hosts"),
                    lab.nodeIpv4() + " " + lab.nodeDnsName() + "\n",
                    StandardOpenOption.APPEND);
            String kubeconfig =
                    "--kubeconfig=" + Files.writeString(machine.resolve("kubeconfig"), cluster.kubeconfig());
            guest.resource(new NodeBuilder()
                            .withNewMetadata()
                            .withName("worker")
                            .endMetadata()
                            .withNewStatus()
                            .addNewAddress("10.99.0.20", "InternalIP")
                            .endStatus()
                            .build())
                    .create();
            node("exec", machine.toString(), "ip", "route", "add", "172.31.0.0/16", "dev", "eth0");
            node(
                    "start",
                    machine.toString(),
                    "kube-proxy",
                    "kube-proxy",
                    kubeconfig,
                    "--conntrack-max-per-core=0",
                    "--oom-score-adj=0");

            eventually(() -> assertThat(node(
                            "exec",
                            machine.toString(),
                            "kubectl",
                            kubeconfig,
                            "--server=https://172.31.0.1",
                            "--request-timeout=2s",
                            "get",
                            "--raw=/readyz"))
                    .isEqualTo("ok"));
        } finally {
            node("destroy", machine.toString());
        }
    }

    @Test
    void ipv6StaysPrimaryOnANodePortAndBehindALoadBalancer(Lab lab) {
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

    private static String node(String... arguments) {
        return Command.run(
                        Map.of(),
                        "",
                        Stream.concat(
                                        Stream.of(Workspace.checkout()
                                                .resolve("lab/node")
                                                .toString()),
                                        Stream.of(arguments))
                                .toList())
                .succeeded();
    }
}
