package io.hostplane.bmac;

import static io.hostplane.testing.Waiting.eventually;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.Pluralize;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.remote.Json;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ApiServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** A namespace of a hub, in which a test plays the user, metal3 and assisted-service. */
final class Rack {
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    /** One object. */
    record Thing(Resource<GenericKubernetesResource> resource) {
        ObjectNode get() {
            return (ObjectNode) Json.tree(resource.require());
        }

        boolean exists() {
            return resource.get() != null;
        }

        String text(String pointer) {
            JsonNode value = get().at(pointer);
            return value.isMissingNode() ? null : value.asText();
        }

        String annotation(String name) {
            return resource.require().getMetadata().getAnnotations().get(name);
        }

        /** By JSON merge patches, in YAML. */
        Thing change(String... changes) {
            for (String change : changes) {
                ObjectNode patch = Samples.yaml(change);
                (patch.has("status") ? resource.subresource("status") : resource).patch(MERGE, patch.toString());
            }
            return this;
        }

        void await(String pointer, String value) {
            eventually(() -> assertThat(text(pointer)).as(pointer).isEqualTo(value));
        }
    }

    final String namespace;
    private final KubernetesClient client;
    private final Supplier<Actuator> actuator;

    Rack(ApiServer hub, Supplier<Actuator> actuator) {
        this.client = hub.client();
        this.namespace = hub.newNamespace();
        this.actuator = actuator;
    }

    static Thing find(KubernetesClient client, String namespace, String apiVersion, String kind, String name) {
        String[] groupAndVersion = (apiVersion.contains("/") ? apiVersion : "/" + apiVersion).split("/", 2);
        ResourceDefinitionContext type = new ResourceDefinitionContext.Builder()
                .withGroup(groupAndVersion[0])
                .withVersion(groupAndVersion[1])
                .withKind(kind)
                .withNamespaced(namespace != null)
                .build();
        var all = client.genericKubernetesResources(type);
        return new Thing(
                namespace == null
                        ? all.withName(name)
                        : all.inNamespace(namespace).withName(name));
    }

    /** With its status. */
    static Thing create(KubernetesClient client, String namespace, ObjectNode object) {
        ObjectNode body = object.deepCopy();
        JsonNode status = body.remove("status");
        Thing thing = find(
                client,
                namespace,
                body.get("apiVersion").asText(),
                body.get("kind").asText(),
                body.at("/metadata/name").asText());
        String root = body.get("apiVersion").asText().contains("/") ? "/apis/" : "/api/";
        String plural = Pluralize.toPlural(body.get("kind").asText().toLowerCase(Locale.ROOT));
        assertThat(client.raw(
                        root + body.get("apiVersion").asText() + (namespace == null ? "" : "/namespaces/" + namespace)
                                + "/" + plural,
                        "POST",
                        body.toString()))
                .isNotNull();
        return status == null
                ? thing
                : thing.change(Json.object().set("status", status).toString());
    }

    Thing create(ObjectNode object) {
        return create(client, namespace, object);
    }

    Thing host(String name) {
        return find(client, namespace, "metal3.io/v1alpha1", "BareMetalHost", name);
    }

    Thing agent(String name) {
        return find(client, namespace, "agent-install.openshift.io/v1beta1", "Agent", name);
    }

    Thing secret(String name) {
        return find(client, namespace, "v1", "Secret", name);
    }

    void keepSecret(String name, Map<String, String> entries) {
        client.resource(Secrets.of(namespace, name, entries)).serverSideApply();
    }

    /** A running cluster on the bare-metal platform. */
    void addCluster(String name, Path kubeconfig) {
        keepKubeconfig(name, PrivateFiles.read(kubeconfig).orElseThrow());
        create(Samples.install(name));
        create(Samples.cluster(name));
    }

    void keepKubeconfig(String cluster, String kubeconfig) {
        keepSecret(cluster + "-admin-kubeconfig", Map.of("kubeconfig", kubeconfig));
    }

    /** How many reconciliations the service has made, for all racks. */
    long reconciliations() {
        return actuator.get().passes("bare-metal-host");
    }

    /** The host's row at the actuator. */
    JsonNode row(String host) {
        return Samples.yaml(actuator.get().get("/hosts?namespace=%s&name=%s".formatted(namespace, host)))
                .at("/hosts/0");
    }

    void awaitStep(String host, HostPhase step) {
        eventually(() -> {
            JsonNode row = row(host);
            assertThat(row.path("step").asText()).as("%s", row).isEqualTo(step.toString());
            assertThat(row.path("problems")).isEmpty();
        });
    }

    /** At the actuator and in a warning. */
    void awaitProblem(String host, String reason, String... words) {
        eventually(() -> {
            assertThat(row(host).path("problems").toString()).contains(words);
            assertThat(events(host))
                    .anySatisfy(
                            event -> assertThat(event.getType() + " " + event.getReason() + " " + event.getMessage())
                                    .startsWith("Warning " + reason)
                                    .contains(words));
        });
    }

    /** In their order. */
    List<Event> events(String object) {
        return client
                .v1()
                .events()
                .inNamespace(namespace)
                .withField("involvedObject.name", object)
                .list()
                .getItems()
                .stream()
                .sorted(comparing(event -> Long.parseLong(event.getMetadata().getResourceVersion())))
                .toList();
    }
}
