package io.hostplane.client.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Cidr;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.text.DocumentReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command's decisions on the management clusters of management-clusters.yaml. */
class ManagementFactsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            up                            |                                            | NodePort 127.0.0.1
            one-node                      |                                            | NodePort 10.124.5.5
            one-node classed-balancer     |                                            | NodePort 10.124.5.5
            two-nodes metallb             |                                            | LoadBalancer
            two-nodes chart-address       |                                            | NodePort nodes.example.com
            tenant chart-address          |                                            | NodePort nodes.example.com
            two-nodes chart-address       | --address=192.0.2.6                        | NodePort 192.0.2.6
            two-nodes                     | --address=api.test --port=443              | LoadBalancer api.test 443
            k3s                           |                                            | NodePort 192.0.2.5
            k3s on-ec2                    |                                            | NodePort 172.31.0.5
            k3s                           | --port=7443 --konnectivity-port=7444       | LoadBalancer 7443 7444
            k3s                           | --load-balancer-class=metallb              | LoadBalancer metallb
            k3s without-servicelb         |                                            | NodePort 192.0.2.5
            k3s without-servicelb metallb |                                            | LoadBalancer
            kind                          |                                            | NodePort 172.18.0.2
            kind-in-a-vm                  | --address=127.0.0.1 --node-port=30443      | NodePort 127.0.0.1 30443
            eks                           |                                            | LoadBalancer
            eks aws-controller            | --service-annotation=service.beta.kubernetes.io/aws-load-balancer-scheme=internal | LoadBalancer
            eks                           | --service-annotation=service.beta.kubernetes.io/aws-load-balancer-scheme=internal --service-annotation=service.beta.kubernetes.io/aws-load-balancer-internal=true | LoadBalancer
            two-nodes metallb v1-30       |                                            | LoadBalancer
            gke                           |                                            | LoadBalancer
            aks                           |                                            | LoadBalancer
            openshift two-nodes           |                                            | Route
            openshift eks                 |                                            | LoadBalancer
            openshift azure               |                                            | LoadBalancer 7443
            """)
    void aClusterIsPublishedAsFits(String products, String options, String expected) throws IOException {
        ObjectNode cluster = publish(products, options, true);

        assertThat(Stream.of(
                                cluster.at("/spec/services/0/servicePublishingStrategy"),
                                cluster.at("/metadata/annotations"))
                        .flatMap(ManagementFactsTest::leaves)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tenant              |                                           | Name one with --address
            two-nodes           |                                           | publishing.address
            two-nodes           | --publishing=nodeport                     | --address 192.0.2.6, to depend on that node
            k3s                 | --publishing=loadbalancer                 | cut off the management cluster's own API server
            k3s                 | --port=22                                 | port 22 on every node
            k3s                 | --port=7443 --konnectivity-port=10250     | Give another --konnectivity-port
            k3s                 | --port=8443                               | to Service kube-system/traefik
            rke2-with-servicelb | --publishing=loadbalancer                 | ServiceLB
            kind-in-a-vm        |                                           | --address 127.0.0.1 --node-port
            eks aws-controller  |                                           | scheme=internet-facing
            eks-auto            |                                           | scheme=internet-facing
            eks                 | --load-balancer-class=service.k8s.aws/nlb | scheme=internet-facing
            eks                 | --service-annotation=service.beta.kubernetes.io/aws-load-balancer-type=external | scheme=internet-facing
            eks-auto            | --service-annotation=service.beta.kubernetes.io/aws-load-balancer-internal=false | scheme=internet-facing
            eks                 | --service-annotation=service.beta.kubernetes.io/aws-load-balancer-scheme=internal | would be public
            gke                 | --load-balancer-class=a/b/c               | is no class
            gke                 | --node-port=30443 --port=443              | --node-port needs --publishing NodePort
            gke                 | --allowed-cidr=office                     | is no range
            up                  | --allowed-cidr=192.0.2.0/24               | needs control planes that run as pods
            """)
    void whatCannotWorkIsRefusedWithTheChoices(String products, String options, String words) {
        assertThatThrownBy(() -> publish(products, options, true))
                .isInstanceOf(ClientException.class)
                .hasMessageContaining(words);
    }

    @Test
    void anOpenShiftReleaseKeepsItsRoutesInACloud() throws IOException {
        assertThat(publish("openshift eks", null, false).findValuesAsText("type"))
                .containsOnly("Route");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            up                   |                      |
            tenant               |                      |
            k3s                  |                      |
            gke                  |                      |
            aks                  |                      |
            eks-auto free-volume |                      |
            eks ebs-driver       | --storage-class=gp2  |
            eks ebs-driver       |                      | no default StorageClass. Give --storage-class with one of: gp2.
            eks                  | --storage-class=gp2  | Install the add-on aws-ebs-csi-driver
            eks-auto             |                      | Install a storage provisioner
            gke                  | --storage-class=fast | no StorageClass fast
            """)
    void etcdMustBeAbleToGetAVolume(String products, String options, String refusal) throws IOException {
        ManagementFacts facts = facts(products);
        Throwable thrown = catchThrowable(() -> new StorageSettings(option(options, "--storage-class")).check(facts));

        if (refusal == null) {
            assertThat(thrown).isNull();
        } else {
            assertThat(thrown).isInstanceOf(ClientException.class).hasMessageContaining(refusal);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gke      |                              | {}                                                              | 10.120.0.0/14 10.124.0.0/16
            eks      |                              | {}                                                              | 10.132.0.0/14 10.124.0.0/16
            one-node |                              | {}                                                              | 10.72.0.0/14 10.76.0.0/16
            gke      | --machine-cidr=10.0.0.0/8    | {}                                                              | 172.20.0.0/14 172.29.0.0/16 10.0.0.0/8
            gke      |                              | {spec: {networking: {serviceNetwork: [{cidr: 172.31.0.0/16}]}}} | 10.120.0.0/14 172.31.0.0/16
            """)
    void rangesAvoidWhatIsInUseAndStayAsAnExistingClusterHasThem(
            String products, String options, String existing, String expected) throws IOException {
        ObjectNode networking = Management.JSON.createObjectNode();

        new NetworkSettings(
                        option(options, "--pod-cidr"),
                        option(options, "--service-cidr"),
                        option(options, "--machine-cidr"))
                .applyTo(
                        networking,
                        facts(products),
                        new Unstructured(DocumentReader.read("---\ncluster: " + existing, "it")
                                .get(0)
                                .get("cluster")));

        assertThat(String.join(" ", networking.findValuesAsText("cidr"))).isEqualTo(expected);
    }

    private static ObjectNode publish(String products, String options, boolean isKubernetes) throws IOException {
        ObjectNode cluster = Manifests.object(HostedCluster.class, new Management.Name("clusters", "demo"));
        publishing(options).applyTo(cluster, facts(products), isKubernetes);
        return cluster;
    }

    private static PublishingSettings publishing(String options) {
        String type = option(options, "--publishing");
        return new PublishingSettings(
                type == null ? null : PublishingSettings.Type.valueOf(type.toUpperCase(Locale.ROOT)),
                option(options, "--address"),
                port(options, "--node-port"),
                port(options, "--konnectivity-port"),
                new LoadBalancerSettings(port(options, "--port"), option(options, "--load-balancer-class")),
                values(options, "--service-annotation")
                        .map(pair -> pair.split("=", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])),
                values(options, "--allowed-cidr")
                        .flatMap(list -> Stream.of(list.split(",", -1)))
                        .toList());
    }

    private static Integer port(String options, String name) {
        return values(options, name).map(Integer::valueOf).findFirst().orElse(null);
    }

    private static String option(String options, String name) {
        return values(options, name).findFirst().orElse(null);
    }

    /** The tables spell settings as the command's options, because the messages name those. */
    private static Stream<String> values(String options, String name) {
        return Stream.ofNullable(options)
                .flatMap(line -> Stream.of(line.split(" ", -1)))
                .filter(option -> option.startsWith(name + "="))
                .map(option -> option.substring(name.length() + 1));
    }

    private static ManagementFacts facts(String products) throws IOException {
        ObjectNode answers = Management.JSON.createObjectNode();
        try (InputStream file = ManagementFactsTest.class.getResourceAsStream("management-clusters.yaml")) {
            JsonNode all = DocumentReader.read(new String(file.readAllBytes(), UTF_8), "the products")
                    .get(0);
            Stream.of(products.split(" ", -1)).forEach(name -> answers.setAll((ObjectNode) all.required(name)));
        }
        return new ManagementFacts(
                path -> {
                    if (answers.path(path).isInt()) {
                        throw new KubernetesClientException(
                                "Refused", answers.path(path).asInt(), null);
                    }
                    return answers.path(path.split("\\?", 2)[0]);
                },
                "hostplane",
                true,
                List.of(Cidr.parse("172.18.0.1/16").orElseThrow()));
    }

    private static Stream<String> leaves(JsonNode node) {
        return node.isValueNode()
                ? Stream.of(node.asText())
                : node.valueStream().flatMap(ManagementFactsTest::leaves);
    }
}
