package io.hostplane.hostedcluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Secrets;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** This service alone, under the chart's permissions. Nothing answers a HostedControlPlane unless the test does. */
public final class RunningService implements AutoCloseable {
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
                    RunningService.class, unused -> new RunningService(server), RunningService.class);
        }
    }

    private static final Map<String, String> RELEASES = new ConcurrentHashMap<>();

    private final ApiServer server;
    private final List<String> arguments = new ArrayList<>();
    private ConfigurableApplicationContext context;

    public RunningService(ApiServer server, String... properties) {
        this.server = server;
        arguments.addAll(List.of(
                "--server.port=0",
                "--hostplane.kubernetes.discovery-interval=1s",
                "--hostplane.kubernetes.kubeconfig=" + server.kubeconfigOf("hosted-cluster-service")));
        arguments.addAll(Registry.isInstalled() ? Registry.shared().properties() : List.of());
        arguments.addAll(List.of(properties));
        start();
    }

    /** The image of an OpenShift release with today's operator. Skips the calling test without docker-registry. */
    public static String release(String version) {
        return RELEASES.computeIfAbsent(
                version, unused -> Registry.shared().pushRelease(version, Registry.TODAYS_LABELS));
    }

    public ApiServer server() {
        return server;
    }

    /** A namespace whose Secret {@code pull-secret} opens the test registry, if there is one. */
    public String newNamespace() {
        String namespace = server.newNamespace();
        server.client()
                .resource(
                        Registry.isInstalled()
                                ? Secrets.of(
                                        namespace,
                                        "pull-secret",
                                        Map.of(
                                                Names.PULL_SECRET_KEY,
                                                Registry.shared().pullSecret()))
                                : Examples.pullSecret(namespace))
                .create();
        return namespace;
    }

    /** The example on OpenShift 4.20.0, with a JSON merge patch for its spec, in YAML. */
    public ClusterHandle createOpenShift(String namespace, String name, String specPatch) {
        KubernetesSerialization json = server.client().getKubernetesSerialization();
        ObjectNode cluster = json.convertValue(
                Examples.cluster(namespace, name, "release: {image: '%s'}".formatted(release("4.20.0"))),
                ObjectNode.class);
        Examples.merge(cluster.withObject("/spec"), specPatch);
        return ClusterHandle.create(server.client(), json.convertValue(cluster, HostedCluster.class));
    }

    public Actuator actuator() {
        return new Actuator(
                "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/actuator");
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
        context = new SpringApplicationBuilder(HostedClusterApplication.class).run(arguments.toArray(String[]::new));
    }
}
