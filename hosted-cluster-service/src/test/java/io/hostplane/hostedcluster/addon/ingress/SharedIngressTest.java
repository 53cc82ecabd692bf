package io.hostplane.hostedcluster.addon.ingress;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.contract.Names;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.pod.DanglingReferences;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The test makes the Routes and Services that a control plane would. */
class SharedIngressTest {
    @RegisterExtension
    static final Installation installation = new Installation("--hostplane.shared-ingress.enabled=true");

    private final KubernetesClient client = installation.client();

    @Test
    void routesAreAdmittedAndAWrongOneIsRefusedAlone() {
        installation.awaitWaiting("shared-ingress", Route.class);
        Node k3s = installation.create(Node.class, "{metadata: {name: a}, spec: {providerID: 'k3s://a'}}");
        installation.server().installSchemaless(Route.class);
        installation.awaitEvent("ServiceLB", "service-type=node-port");
        client.resource(k3s).delete();

        ClusterHandle first = cluster("first", "networking: {apiServer: {allowedCIDRBlocks: [192.0.2.0/24]}}");
        ClusterHandle second = cluster("second", "{}");

        Route good = route(first, "good", "API.First.test");
        awaitAdmission(good, "True", "");
        awaitAdmission(route(second, "thief", "api.first.test"), "False", "has the host api.first.test");
        awaitAdmission(route(second, "broken", "a.test\\nbackend x"), "False", "spec.host is no DNS name");
        awaitAdmission(route(second, "fine", "api.second.test"), "True", "");

        Map<String, String> files = client.configMaps()
                .inNamespace(Names.SHARED_INGRESS_NAMESPACE)
                .withName("router")
                .require()
                .getData();
        assertThat(files.get("names.map").lines())
                .containsExactly(
                        "api.first.test %s.kube-apiserver.6443".formatted(first.controlPlaneNamespace()),
                        "api.second.test %s.kube-apiserver.6443".formatted(second.controlPlaneNamespace()));
        assertThat(files.get(RouterConfig.MAIN_FILE))
                .containsOnlyOnce("acl allowed fc_src 192.0.2.0/24")
                .doesNotContain("backend x");

        installation.patchStatus(
                client.services()
                        .inNamespace(Names.SHARED_INGRESS_NAMESPACE)
                        .withName("router")
                        .require(),
                "loadBalancer: {ingress: [{hostname: router.test}]}");
        eventually(() -> assertThat(installation
                        .read(good)
                        .at("/status/ingress/0/routerCanonicalHostname")
                        .asText())
                .isEqualTo("router.test"));
        assertThat(DanglingReferences.in(client, Names.SHARED_INGRESS_NAMESPACE))
                .isEmpty();
        installation.assertRestartWritesNothing("shared-ingress");

        client.services()
                .inNamespace(first.controlPlaneNamespace())
                .withName("kube-apiserver")
                .delete();
        awaitAdmission(good, "False", "lead to no port");
        throughout(
                Duration.ofMillis(500),
                () -> assertThat(client.configMaps()
                                .inNamespace(Names.SHARED_INGRESS_NAMESPACE)
                                .withName("router")
                                .require()
                                .getData()
                                .get("names.map"))
                        .doesNotContain("api.first.test"));

        client.resource(good).delete();
        awaitAdmission(
                client.resources(Route.class)
                        .inNamespace(second.controlPlaneNamespace())
                        .withName("thief")
                        .require(),
                "True",
                "");
    }

    private ClusterHandle cluster(String name, String specPatch) {
        ClusterHandle cluster =
                installation.cluster(name, "annotations: {hostplane.io/shared-ingress: 'true'}", specPatch);
        eventually(() -> cluster.controlPlane().require());
        installation.create(
                Service.class,
                "{metadata: {namespace: %s, name: kube-apiserver}, spec: {ports: [{port: 6443}]}}"
                        .formatted(cluster.controlPlaneNamespace()));
        return cluster;
    }

    private static Route route(ClusterHandle cluster, String name, String host) {
        return installation.create(Route.class, """
                metadata: {namespace: %s, name: %s, labels: {hypershift.openshift.io/hosted-control-plane: %1$s}}
                spec: {host: "%s", to: {kind: Service, name: kube-apiserver}, tls: {termination: passthrough}}
                """.formatted(cluster.controlPlaneNamespace(), name, host));
    }

    private static void awaitAdmission(Route route, String status, String words) {
        eventually(() -> {
            JsonNode condition = installation.read(route).at("/status/ingress/0/conditions/0");
            assertThat(condition.path("status").asText()).isEqualTo(status);
            assertThat(condition.path("message").asText()).contains(words);
        });
    }
}
