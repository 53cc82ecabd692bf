package io.hostplane.ignition;

import io.fabric8.openshift.api.model.Route;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Mirror;
import io.hostplane.testing.Registry;
import io.hostplane.testing.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** This service alone, under the chart's permissions. The tests write what the other services would. */
public final class RunningService implements AutoCloseable {
    public static final String USER_AGENT = "hostplane-ignition-service";

    /** The namespace of its Lease and its keys. */
    public static final String NAMESPACE = "default";

    /** Gives tests the one that runs on the module's shared API server. */
    public static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == RunningService.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            ExtensionContext.Store store =
                    context.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL);
            ApiServer server = store.computeIfAbsent(ApiServer.class, unused -> ApiServer.start(), ApiServer.class);
            return store.computeIfAbsent(
                    RunningService.class,
                    unused -> new RunningService(server, "--hostplane.kubernetes.discovery-interval=1s"),
                    RunningService.class);
        }
    }

    private final ApiServer server;
    private final Path portOwner = Workspace.temporaryDirectory();
    private final int port = Workspace.ports().claimAny(portOwner);
    private final List<String> arguments = new ArrayList<>();
    private ConfigurableApplicationContext context;

    /** A second one on the same server is a standby. */
    public RunningService(ApiServer server, String... properties) {
        this.server = server;
        server.install(Route.class, "openshift");
        arguments.addAll(List.of(
                "--server.port=0",
                "--hostplane.ignition.port=" + port,
                "--hostplane.kubernetes.kubeconfig=" + server.kubeconfigOf("ignition-service")));
        arguments.addAll(Mirror.shared().properties());
        arguments.addAll(Registry.isInstalled() ? Registry.shared().properties() : List.of());
        arguments.addAll(List.of(properties));
        start(address());
    }

    /** The management cluster. */
    public ApiServer server() {
        return server;
    }

    public int port() {
        return port;
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    public Actuator actuator() {
        return new Actuator(
                "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/actuator");
    }

    /** A Kubernetes cluster that has been told its endpoint. */
    public Cluster newCluster() {
        return new Cluster(this, server.newNamespace()).create();
    }

    public void restart(String address) {
        context.close();
        start(address);
    }

    @Override
    public void close() {
        context.close();
        PrivateFiles.delete(portOwner);
    }

    private void start(String address) {
        context = new SpringApplicationBuilder(IgnitionApplication.class)
                .run(Stream.concat(arguments.stream(), Stream.of("--hostplane.ignition.address=" + address))
                        .toArray(String[]::new));
    }
}
