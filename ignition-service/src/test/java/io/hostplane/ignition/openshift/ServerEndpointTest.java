package io.hostplane.ignition.openshift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.Metadata;
import io.hostplane.api.value.Host;
import io.hostplane.common.status.Problem;
import io.hostplane.support.workload.IgnitionServerRequest;
import io.hostplane.testing.Examples;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerEndpointTest {
    private static final String CONTROL_PLANE = Metadata.CONTROL_PLANE_LABEL;

    @Test
    void workersReachTheProxyAtPort443AndTheServerStaysInside() {
        assertThat(services(Examples.services("{type: NodePort, nodePort: {address: a.test, port: 30090}}")))
                .containsExactly(
                        "ignition-server ClusterIP 443 9090 null", "ignition-server-proxy NodePort 443 8443 30090");
        assertThat(services(SampleInputs.ROUTE))
                .containsExactly(
                        "ignition-server ClusterIP 443 9090 null", "ignition-server-proxy ClusterIP 443 8443 null");
    }

    @Test
    void onIbmCloudWorkersReachTheServerItself() {
        assertThat(services(SampleInputs.NODE_PORT, "platform: {type: IBMCloud}"))
                .containsExactly("ignition-server NodePort 443 9090 null");
        assertThat(route(SampleInputs.of(SampleInputs.ROUTE, "platform: {type: IBMCloud}"))
                        .getSpec()
                        .getTo()
                        .getName())
                .isEqualTo("ignition-server");
    }

    @Test
    void aPublicRouteHasTheUsersHostOrElseTheRouters() {
        Route unnamed = route(SampleInputs.of(SampleInputs.ROUTE));
        Route named = route(SampleInputs.of(Examples.services("{type: Route, route: {hostname: Boot.Example.Test}}")));

        assertThat(unnamed.getSpec().getHost()).isNull();
        assertThat(unnamed.getMetadata().getLabels()).isEmpty();
        assertThat(unnamed.getSpec().getTo().getName()).isEqualTo("ignition-server-proxy");
        assertThat(unnamed.getSpec().getTls().getTermination()).isEqualTo("passthrough");
        assertThat(named.getSpec().getHost()).isEqualTo("boot.example.test");
        assertThat(named.getMetadata().getLabels()).isEqualTo(Map.of(CONTROL_PLANE, "clusters-a"));
    }

    @Test
    void aControlPlanesOwnRouterGetsTheRoute() {
        IgnitionServerRequest request = new IgnitionServerRequest(
                "r", "s", Optional.empty(), true, "=", OptionalLong.empty(), Optional.empty(), true);

        assertThat(route(new IgnitionServerInputs(SampleInputs.controlPlane("clusters-a", SampleInputs.ROUTE), request))
                        .getMetadata()
                        .getLabels())
                .containsOnlyKeys(CONTROL_PLANE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: AWS, aws: {endpointAccess: Private}}",
                "{type: AWS, aws: {endpointAccess: PublicAndPrivate}}",
                "{type: Azure, azure: {topology: Private}}"
            })
    void aPrivateClusterHasAnInternalRoute(String platform) {
        Route route = route(SampleInputs.of(SampleInputs.ROUTE, "platform: " + platform));

        assertThat(route.getSpec().getHost()).isEqualTo("ignition-server.apps.a.hypershift.local");
        assertThat(route.getMetadata().getLabels())
                .isEqualTo(Map.of(CONTROL_PLANE, "clusters-a", "hypershift.openshift.io/internal-route", "true"));
    }

    @Test
    void aLongNamespaceGetsAHostThatFitsAndKeepsTheOneItHas() {
        IgnitionServerInputs inputs = new IgnitionServerInputs(
                SampleInputs.controlPlane("n".repeat(63), SampleInputs.ROUTE), SampleInputs.ORDER);
        Route earlier = route(inputs);

        assertThat(earlier.getSpec().getHost()).matches("ignition-server-n{38}-[0-9a-f]{8}\\.apps\\.management\\.test");
        earlier.getSpec().setHost("earlier.test");
        assertThat(ServerEndpoint.of(inputs)
                        .route(Optional.of(earlier))
                        .getSpec()
                        .getHost())
                .isEqualTo("earlier.test");
    }

    @Test
    void onlyARouterThatAdmitsTheRouteGivesItsHost() {
        assertThat(hosts()).isEmpty();
        assertThat(hosts("a.test=False", "b.test=Unknown")).isEmpty();
        assertThat(hosts("a.test=False", "b.test=True")).map(Host::toString).containsExactly("b.test");
        assertThatThrownBy(() -> hosts("a.test=False"))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("Route clusters-a/ignition-server", "HostAlreadyClaimed");
    }

    @Test
    void anotherWayOfPublishingIsRefusedByName() {
        assertThatThrownBy(() -> ServerEndpoint.of(SampleInputs.of(Examples.services("{type: LoadBalancer}"))))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("spec.services", "Route or NodePort");
    }

    private static List<String> services(String... specPatches) {
        return ServerEndpoint.of(SampleInputs.of(specPatches)).services().stream()
                .map(ServerEndpointTest::describe)
                .toList();
    }

    private static String describe(Service service) {
        ServicePort port = service.getSpec().getPorts().get(0);
        return "%s %s %s %s %s"
                .formatted(
                        service.getSpec().getSelector().get("app"),
                        service.getSpec().getType(),
                        port.getPort(),
                        port.getTargetPort().getIntVal(),
                        port.getNodePort());
    }

    private static Route route(IgnitionServerInputs inputs) {
        return ServerEndpoint.of(inputs).route(Optional.empty());
    }

    private static List<Host> hosts(String... answers) {
        return ServerEndpoint.admittedHosts(SampleInputs.JSON.unmarshal(
                "metadata: {namespace: clusters-a, name: ignition-server}\n" + SampleInputs.routers(answers),
                Route.class));
    }
}
