package io.hostplane.guestconfig;

import io.fabric8.openshift.api.model.Route;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Registry;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** This service alone, under the chart's permissions. The tests write its HostedControlPlanes by hand. */
public final class RunningService implements AutoCloseable {
    public static final String USER_AGENT = "hostplane-guest-config-service";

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
                    unused -> new RunningService(
                            server, "--hostplane.guests.probe-interval=1s", "--hostplane.guests.request-timeout=6s"),
                    RunningService.class);
        }
    }

    private final ApiServer server;
    private final List<String> arguments = new ArrayList<>();
    private ConfigurableApplicationContext context;

    public RunningService(ApiServer server, String... properties) {
        this.server = server;
        server.install(Route.class, "openshift");
        arguments.addAll(List.of(
                "--server.port=0", "--hostplane.kubernetes.kubeconfig=" + server.kubeconfigOf("guest-config-service")));
        arguments.addAll(Registry.isInstalled() ? Registry.shared().properties() : List.of());
        arguments.addAll(List.of(properties));
        start();
    }

    /** The management cluster. */
    public ApiServer server() {
        return server;
    }

    /** A namespace for a control plane. Its neighbours may be made before {@link Plane#create}. */
    public Plane newPlane() {
        return new Plane(server.client(), server.newNamespace());
    }

    /** Does something while no service runs. */
    public void whileStopped(Runnable action) {
        close();
        try {
            action.run();
        } finally {
            start();
        }
    }

    @Override
    public void close() {
        context.close();
    }

    private void start() {
        context = new SpringApplicationBuilder(GuestConfigApplication.class).run(arguments.toArray(String[]::new));
    }
}
