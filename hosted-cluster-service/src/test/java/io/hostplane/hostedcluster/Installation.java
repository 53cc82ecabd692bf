package io.hostplane.hostedcluster;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The service with one test class's properties, for the controllers that act on a whole management cluster. Such classes
 * take turns on one API server, and each installs only its own optional kinds. RBAC may refuse no request.
 */
public final class Installation implements BeforeAllCallback, AfterAllCallback {
    public static final String AGENT = "hostplane-hosted-cluster-service";
    public static final String GROUP = "hypershift.openshift.io/";

    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    private final Supplier<List<String>> properties;
    private ApiServer server;
    private AuditLog wholeRun;
    private RunningService service;

    public Installation(String... properties) {
        this(() -> List.of(properties));
    }

    public Installation(Supplier<List<String>> properties) {
        this.properties = properties;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        server = context.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Installation.class, unused -> ApiServer.start(), ApiServer.class);
        wholeRun = server.audit();
        service = new RunningService(server, properties.get().toArray(String[]::new));
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (service == null) {
            return;
        }
        service.close();
        Stream.of(MutatingWebhookConfiguration.class, ValidatingWebhookConfiguration.class, Node.class)
                .forEach(kind -> client().resources(kind).delete());
        Stream.of(NodePool.class, HostedCluster.class)
                .forEach(kind -> client().resources(kind)
                        .inAnyNamespace()
                        .list()
                        .getItems()
                        .forEach(this::discard));
        assertThat(wholeRun.forbidden(AGENT)).isEmpty();
    }

    public ApiServer server() {
        return server;
    }

    public KubernetesClient client() {
        return server.client();
    }

    public RunningService service() {
        return service;
    }

    /** The example, with JSON merge patches for its metadata and its spec. Here and below, all text is YAML. */
    public ClusterHandle cluster(String name, String metadataPatch, String specPatch) {
        ObjectNode cluster =
                JSON.convertValue(Examples.cluster(service.newNamespace(), name, specPatch), ObjectNode.class);
        Examples.merge(cluster.withObject("/metadata"), metadataPatch);
        return ClusterHandle.create(client(), JSON.convertValue(cluster, HostedCluster.class));
    }

    public NodePool pool(ClusterHandle cluster, String name, String specPatch) {
        ObjectNode pool = JSON.convertValue(Examples.pool(cluster.namespace(), name, cluster.name()), ObjectNode.class);
        pool.withObject("/spec/release")
                .put("image", cluster.get().getSpec().release().image());
        pool.withObject("/spec/management").retain("upgradeType");
        Examples.merge(pool.withObject("/spec"), specPatch);
        return client().resource(JSON.convertValue(pool, NodePool.class)).create();
    }

    public <T extends HasMetadata> T create(Class<T> kind, String text) {
        return client().resource(JSON.unmarshal("---\n" + text, kind)).create();
    }

    public void namespace(String name) {
        client().resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .build())
                .serverSideApply();
    }

    public ConfigMap configMap(String namespace, String name, Map<String, String> data) {
        return client().resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName(name)
                        .endMetadata()
                        .withData(data)
                        .build())
                .forceConflicts()
                .serverSideApply();
    }

    public void patch(HasMetadata object, String text) {
        client().resource(object).patch(MERGE, json(text).toString());
    }

    public void patchStatus(HasMetadata object, String text) {
        client().resource(object).subresource("status").patch(MERGE, "{\"status\":" + json(text) + "}");
    }

    /** As it is stored now. */
    public JsonNode read(HasMetadata object) {
        return JSON.convertValue(client().resource(object).require(), JsonNode.class);
    }

    /** Deletes it, whatever its finalizers. */
    public void discard(HasMetadata object) {
        patch(object, "metadata: {finalizers: null}");
        client().resource(object).delete();
    }

    public static JsonNode json(String text) {
        return JSON.unmarshal("---\n" + text, JsonNode.class);
    }

    /** The service is ready, and says what the controller lacks. */
    public void awaitWaiting(String controller, Class<? extends HasMetadata> kind) {
        eventually(() -> {
            assertThat(service.actuator().isReady()).isTrue();
            assertThat(state(controller))
                    .startsWith("waiting for the API server to serve")
                    .contains(HasMetadata.getFullResourceName(kind));
        });
    }

    public void awaitRunning(String controller) {
        eventually(() -> assertThat(state(controller)).isEqualTo("running"));
    }

    /** A warning of a controller that has no resource of its own. */
    public void awaitEvent(String... words) {
        eventually(() -> assertThat(
                        client().v1().events().inNamespace("default").list().getItems())
                .anySatisfy(event -> assertThat(event.getMessage()).contains(words)));
    }

    public void assertRestartWritesNothing(String... controllers) {
        List<AuditLog> audit = new ArrayList<>();
        eventually(() -> {
            AuditLog lately = server.audit();
            throughout(Duration.ofMillis(500), () -> assertThat(writes(lately)).isEmpty());
        });
        service.whileStopped(() -> audit.add(server.audit()));
        Stream.of(controllers)
                .forEach(controller ->
                        eventually(() -> assertThat(service.actuator().passes(controller))
                                .as(controller)
                                .isPositive()));
        throughout(
                Duration.ofMillis(700), () -> assertThat(writes(audit.get(0))).isEmpty());
    }

    private static List<AuditLog.Request> writes(AuditLog audit) {
        return audit.writes(AGENT).stream()
                .filter(write -> !write.resource().equals("events"))
                .toList();
    }

    private String state(String controller) {
        return json(service.actuator().readiness())
                .at("/components/controllers/details")
                .path(controller)
                .asText();
    }
}
