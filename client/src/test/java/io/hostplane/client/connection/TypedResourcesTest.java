package io.hostplane.client.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.client.Causes;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@WithApiServer
class TypedResourcesTest {
    public record Size(List<Integer> widths) {}

    @Group("example.test")
    @Version("v1")
    public static final class Widget extends CustomResource<Size, Void> implements Namespaced {}

    @Test
    void anUnreadableResourceIsNamedAndTheOthersAreRead(ApiServer server) {
        server.installSchemaless(Widget.class);
        KubernetesClient client = server.client();
        String namespace = server.newNamespace();
        Map.of("good", "1", "odd", "wide")
                .forEach((name, width) -> client.raw(
                        "/apis/example.test/v1/namespaces/%s/widgets".formatted(namespace), "POST", """
                        {"apiVersion": "example.test/v1", "kind": "Widget", "metadata": {"name": "%s"}, "spec": {"widths": ["%s"]}}
                        """.formatted(
                                        name, width)));
        List<String> said = new ArrayList<>();

        assertThat(TypedResources.list(client, Widget.class, said::add))
                .extracting(widget -> widget.getMetadata().getName())
                .containsExactly("good");
        assertThat(said).singleElement().asString().contains("Widget " + namespace + "/odd", "spec.widths[0]");
        assertThatThrownBy(() -> TypedResources.get(client, Widget.class, namespace, "odd"))
                .hasMessage(said.get(0));
        assertThatThrownBy(() -> client.resources(Widget.class).inAnyNamespace().list())
                .satisfies(failure -> assertThat(Causes.of(failure)).contains("spec.widths[0]"));
    }
}
