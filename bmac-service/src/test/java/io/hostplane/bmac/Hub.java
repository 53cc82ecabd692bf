package io.hostplane.bmac;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.AgentClusterInstall;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.ClusterDeployment;
import io.hostplane.bmac.resource.InfraEnv;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ServiceUnderTest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** A real API server with metal3's and assisted-service's CRDs, a second as the spoke, and this service under the chart's permissions. */
final class Hub implements AutoCloseable {
    static final String SERVICE = "bmac-service";
    static final String USER_AGENT = "hostplane-" + SERVICE;
    static final String MACHINE_API = "openshift-machine-api";
    static final String AUTHORITY = Samples.newAuthority();

    /** The quote is to survive the copy. */
    static final String MASTER_IMAGE = "{checksum: abc, url: 'https://images.test/\"a\".qcow2'}";

    /** Gives tests the module's one hub, and checks that the chart's permissions were enough for each. */
    static final class Shared implements ParameterResolver, AfterEachCallback {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Hub.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return hub(context);
        }

        @Override
        public void afterEach(ExtensionContext context) {
            assertThat(hub(context).sinceStart.forbidden(USER_AGENT)).isEmpty();
        }

        private static Hub hub(ExtensionContext context) {
            return context.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(Hub.class, unused -> new Hub(), Hub.class);
        }
    }

    @Group("machine.openshift.io")
    @Version("v1beta1")
    static final class Machine extends CustomResource<JsonNode, JsonNode> implements Namespaced {}

    final ApiServer server = ApiServer.start();
    final ApiServer spoke = ApiServer.start();
    private final AuditLog sinceStart = server.audit();
    private ServiceUnderTest service;
    private boolean converged;

    private Hub() {
        installCrds(server);
        spoke.install(BareMetalHost.class, "baremetal");
        spoke.install(Machine.class, "openshift");
        Stream.of(MACHINE_API, "openshift-config", "openshift-machine-config-operator")
                .forEach(name ->
                        inSpoke(null, "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(name)));
        spoke.client()
                .resource(configMap("kube-system", "root-ca", "ca.crt", "\r\n" + AUTHORITY + "\n"))
                .create();
        inSpoke(MACHINE_API, """
                apiVersion: machine.openshift.io/v1beta1
                kind: Machine
                metadata: {name: master-0, labels: {machine.openshift.io/cluster-api-machine-type: master}}
                spec: {providerSpec: {value: {image: %s}}}
                """.formatted(MASTER_IMAGE));
    }

    static void installCrds(ApiServer server) {
        server.install(
                "baremetal",
                List.of(
                        BareMetalHost.class,
                        Agent.class,
                        InfraEnv.class,
                        ClusterDeployment.class,
                        AgentClusterInstall.class));
    }

    static ConfigMap configMap(String namespace, String name, String key, String value) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(name)
                .endMetadata()
                .addToData(key, value)
                .build();
    }

    /** A rack with an InfraEnv, served in this flow. */
    Rack newRack(boolean convergedFlow) {
        String flow = "--hostplane.bmac.converged-flow=" + convergedFlow;
        if (service == null) {
            service = new ServiceUnderTest(
                    server,
                    SERVICE,
                    BmacApplication.class,
                    flow,
                    "--hostplane.bmac.image-cool-down=3s",
                    "--hostplane.bmac.spoke-retry-interval=1s",
                    "--hostplane.bmac.spoke-request-timeout=6s");
        } else if (converged != convergedFlow) {
            service.whileStopped(() -> {}, flow);
        }
        converged = convergedFlow;
        Rack rack = new Rack(server, () -> service.actuator());
        rack.create(Samples.infraEnv());
        return rack;
    }

    void whileStopped(Runnable action) {
        service.whileStopped(action);
    }

    Rack.Thing inSpoke(String namespace, String manifest) {
        return Rack.create(spoke.client(), namespace, Samples.yaml(manifest));
    }

    Rack.Thing spokesHost(String name) {
        return Rack.find(spoke.client(), MACHINE_API, "metal3.io/v1alpha1", "BareMetalHost", name);
    }

    Rack.Thing spokesMachine(String name) {
        return Rack.find(spoke.client(), MACHINE_API, "machine.openshift.io/v1beta1", "Machine", name);
    }

    @Override
    public void close() {
        Optional.ofNullable(service).ifPresent(ServiceUnderTest::close);
        spoke.close();
        server.close();
    }
}
