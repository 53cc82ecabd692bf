package io.hostplane.common;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.Examples;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** A service as a user of the starter would write one: auto-configuration and one reconciler bean, here of NodePools. */
public final class SampleService implements AutoCloseable {
    @EnableAutoConfiguration
    static class Application {}

    /** What the reconciler does in a pass. */
    public interface Pass {
        void run(NodePool pool, Context<NodePool> context);
    }

    @ControllerConfiguration(name = "sample", generationAwareEventProcessing = false)
    private final class PoolReconciler implements Reconciler<NodePool> {
        @Override
        public List<EventSource<?, NodePool>> prepareEventSources(EventSourceContext<NodePool> context) {
            return List.of(
                    new OwnedObjects<>(
                            context,
                            List.of(Secret.class, ConfigMap.class, Deployment.class, Service.class, DaemonSet.class),
                            List.of(DaemonSet.class)),
                    new ReferencedObjects<>(context, Secret.class));
        }

        @Override
        public UpdateControl<NodePool> reconcile(NodePool pool, Context<NodePool> context) {
            passes.getOrDefault(Metadata.key(pool), (unusedPool, unusedContext) -> {})
                    .run(pool, context);
            return UpdateControl.noUpdate();
        }
    }

    private final Map<String, Pass> passes = new ConcurrentHashMap<>();
    private final String name;
    private final ConfigurableApplicationContext context;

    public SampleService(String name, Path kubeconfig, String... properties) {
        this(name, kubeconfig, List.of(), properties);
    }

    public SampleService(String name, Path kubeconfig, List<Reconciler<?>> more, String... properties) {
        this.name = name;
        Stream<String> common = Stream.of(
                "spring.application.name=" + name, "server.port=0", "hostplane.kubernetes.kubeconfig=" + kubeconfig);
        this.context = new SpringApplicationBuilder(Application.class)
                .initializers((GenericApplicationContext beans) -> Stream.concat(
                                Stream.of(new PoolReconciler()), more.stream())
                        .forEach(reconciler -> beans.getBeanFactory()
                                .registerSingleton(reconciler.getClass().getName(), reconciler)))
                .run(Stream.concat(common, Stream.of(properties))
                        .map(property -> "--" + property)
                        .toArray(String[]::new));
    }

    public static NodePool pool(String namespace, String name) {
        return Examples.pool(namespace, name, "cluster");
    }

    /** Brings about a pass, by changing the pool. */
    public static void touch(KubernetesClient client, NodePool pool, String text) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        patch.withObject("/metadata/annotations").put("touched", text);
        client.resource(pool).patch(PatchContext.of(PatchType.JSON_MERGE), patch.toString());
    }

    public void onPass(NodePool pool, Pass pass) {
        passes.put(Metadata.key(pool), pass);
    }

    public String userAgent() {
        return "hostplane-" + name + "/";
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public Actuator actuator() {
        return new Actuator(
                "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/actuator");
    }

    public void awaitRunning() {
        eventually(() -> assertThat(actuator().readiness()).contains("\"sample\":\"running\""));
    }

    @Override
    public void close() {
        context.close();
    }
}
