package io.hostplane.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import io.hostplane.text.DocumentReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** On a real API server that holds what k3s would. No service runs. */
@WithApiServer
class CreateClusterCommandTest {
    private static final String NAMESPACE = "on-k3s";

    private final ApiServer server;
    private final KubernetesClient client;
    private final List<HasMetadata> made;

    CreateClusterCommandTest(ApiServer server) {
        this.server = server;
        client = server.client();
        made = Stream.of("""
                        apiVersion: v1
                        kind: Node
                        metadata: {name: a, annotations: {k3s.io/node-args: '["server"]'}}
                        status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: InternalIP, address: 192.0.2.5}]}
                        """, """
                        apiVersion: storage.k8s.io/v1
                        kind: StorageClass
                        metadata: {name: fast}
                        provisioner: rancher.io/local-path
                        """).map(text -> client.resource(text).create()).toList();
    }

    @AfterEach
    void cleanUp() {
        made.forEach(object -> client.resource(object).delete());
        System.clearProperty(Config.KUBERNETES_KUBECONFIG_FILE);
    }

    @Test
    void aRefusalMakesNothingAndTheOptionsReachTheCluster() {
        assertThat(run(1, "create", "--storage-class=fast", "--publishing=LoadBalancer"))
                .contains("ServiceLB");
        assertThat(run(1, "create")).contains("no default StorageClass", "fast");
        assertThat(client.namespaces().withName(NAMESPACE).get()).isNull();
        assertThat(run(0, "create", "--render", "--node-port=30443")).contains("NodePort", "192.0.2.5", "port: 30443");

        run(
                0,
                "create",
                "--no-wait",
                "--storage-class=fast",
                "--port=7443",
                "--allowed-cidr=198.51.100.7,192.0.2.0/24",
                "--service-annotation=example.com/tags=a=1, b: #2");

        ApiReader api = ApiReader.of(client);
        Unstructured cluster = api.one(ApiReader.HYPERSHIFT, NAMESPACE, "hostedclusters", "c");
        assertThat(cluster.annotation(ControlPlaneOptions.LOAD_BALANCER_PORT)).contains("7443");
        assertThat(cluster.text("/spec/etcd/managed/storage/persistentVolume/storageClassName"))
                .isEqualTo("fast");
        assertThat(cluster.json().at("/spec/networking/apiServer/allowedCIDRBlocks"))
                .map(JsonNode::asText)
                .containsExactly("198.51.100.7/32", "192.0.2.0/24");
        String components = cluster.annotation(ControlPlaneOptions.COMPONENTS).orElseThrow();
        String file =
                api.one(ApiReader.CORE, NAMESPACE, "configmaps", components).text("/data/components.yaml");
        assertThat(DocumentReader.read(file, components).get(0).findValuesAsText("example.com/tags"))
                .containsExactly("a=1, b: #2", "a=1, b: #2");

        run(0, "delete", "--yes");
        assertThat(api.one(ApiReader.CORE, NAMESPACE, "configmaps", components).exists())
                .isFalse();
    }

    private String run(int exitCode, String verb, String... options) {
        List<String> arguments = new ArrayList<>(List.of(
                verb, "cluster", "c", "--kubeconfig", server.kubeconfig().toString(), "-n", NAMESPACE));
        arguments.addAll(List.of(options));
        try (Run run = new Run("", arguments)) {
            return run.awaitExit(exitCode);
        }
    }
}
