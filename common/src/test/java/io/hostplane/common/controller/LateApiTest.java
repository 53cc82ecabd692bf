package io.hostplane.common.controller;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.common.SampleService;
import io.hostplane.common.client.UnreadableResources;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.local.management.CrdInstaller;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

@WithApiServer
class LateApiTest {
    record Size(int size) {}

    @Group("late.example.com")
    @Version("v1")
    static class Widget extends CustomResource<Size, Void> implements Namespaced {}

    @Group("late.example.com")
    @Version("v1")
    static class Gadget extends CustomResource<Size, Void> implements Namespaced {}

    private final Queue<String> outcomes = new ConcurrentLinkedQueue<>();

    private <P extends CustomResource<Size, Void>> UpdateControl<P> note(P resource) {
        Problems problems = new Problems();
        problems.run(() -> UnreadableResources.requireReadable(resource));
        outcomes.add(problems.combined()
                .map(Problem::message)
                .orElse(resource.getMetadata().getName()));
        return UpdateControl.noUpdate();
    }

    @ControllerConfiguration(name = "widgets")
    class Required implements Reconciler<Widget> {
        @Override
        public UpdateControl<Widget> reconcile(Widget widget, Context<Widget> context) {
            return note(widget);
        }
    }

    @OptionalApi
    @ControllerConfiguration(name = "gadgets")
    class Dispensable implements Reconciler<Gadget> {
        @Override
        public UpdateControl<Gadget> reconcile(Gadget gadget, Context<Gadget> context) {
            return note(gadget);
        }
    }

    @Test
    void aServiceIsUnreadyUntilItsCrdArrivesAndAnUnreadableObjectStopsNoOther(ApiServer server) {
        try (SampleService service = new SampleService(
                "required",
                server.kubeconfig(),
                List.of(new Required()),
                "hostplane.kubernetes.discovery-interval=200ms")) {
            service.awaitRunning();
            assertThat(service.actuator().isReady()).isFalse();
            assertThat(service.actuator().readiness())
                    .contains("waiting for the API server to serve widgets.late.example.com");
            assertThat(service.actuator().get("/health/liveness")).contains("UP");

            install(server, "Widget");
            create(server, "Widget", "listed", "large");
            eventually(() -> assertThat(service.actuator().isReady()).isTrue());
            create(server, "Widget", "watched", "[]");
            create(server, "Widget", "good", "1");

            eventually(() -> assertThat(outcomes)
                    .contains("good")
                    .anyMatch(outcome -> outcome.startsWith("Widget default/listed: spec.size has a value"))
                    .anyMatch(outcome -> outcome.startsWith("Widget default/watched: spec.size has a value")));
        }
    }

    @Test
    void withoutAnOptionalApiItIsReadyAndSaysThatItWaits(ApiServer server) {
        try (SampleService service = new SampleService(
                "optional",
                server.kubeconfig(),
                List.of(new Dispensable()),
                "hostplane.kubernetes.discovery-interval=200ms")) {
            eventually(() -> assertThat(service.actuator().isReady()).isTrue());
            assertThat(service.actuator().readiness())
                    .contains("waiting for the API server to serve gadgets.late.example.com");

            install(server, "Gadget");
            create(server, "Gadget", "late", "1");

            eventually(() -> assertThat(outcomes).contains("late"));
        }
    }

    private static void install(ApiServer server, String kind) {
        new CrdInstaller(server.client())
                .replace(List.of(server.client()
                        .getKubernetesSerialization()
                        .unmarshal(
                                """
                metadata: {name: %ss.late.example.com}
                spec:
                  group: late.example.com
                  scope: Namespaced
                  names: {kind: %s, plural: %1$ss}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
                """.formatted(kind.toLowerCase(Locale.ROOT), kind), CustomResourceDefinition.class)));
    }

    private static void create(ApiServer server, String kind, String name, String size) {
        String path = "/apis/late.example.com/v1/namespaces/default/" + kind.toLowerCase(Locale.ROOT) + "s";
        String object = "apiVersion: late.example.com/v1\nkind: %s\nmetadata: {name: %s}\nspec: {size: %s}"
                .formatted(kind, name, size);
        server.client()
                .raw(path, "POST", server.client().getKubernetesSerialization().unmarshal(object, JsonNode.class));
    }
}
