package io.hostplane.client.connection;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hostplane.client.Causes;
import io.hostplane.client.ClientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Converts resources to the model one by one, because a CRD that is not Hostplane's may have admitted one that does not fit. */
public final class TypedResources {
    private TypedResources() {}

    /** Throws a {@link ClientException} that names the resource and the field, if it cannot be read. */
    public static <T extends HasMetadata> Optional<T> get(
            KubernetesClient client, Class<T> kind, String namespace, String name) {
        return Optional.ofNullable(client.genericKubernetesResources(ResourceDefinitionContext.fromResourceType(kind))
                        .inNamespace(namespace)
                        .withName(name)
                        .get())
                .map(stored -> read(client, kind, stored));
    }

    /** Returns the readable resources of all namespaces, and reports each unreadable one to the consumer. */
    public static <T extends HasMetadata> List<T> list(
            KubernetesClient client, Class<T> kind, Consumer<String> unreadable) {
        List<T> readable = new ArrayList<>();
        for (GenericKubernetesResource stored : client.genericKubernetesResources(
                        ResourceDefinitionContext.fromResourceType(kind))
                .inAnyNamespace()
                .list()
                .getItems()) {
            try {
                readable.add(read(client, kind, stored));
            } catch (ClientException e) {
                unreadable.accept(Causes.of(e));
            }
        }
        return readable;
    }

    private static <T> T read(KubernetesClient client, Class<T> kind, GenericKubernetesResource stored) {
        try {
            return client.getKubernetesSerialization().convertValue(stored, kind);
        } catch (IllegalArgumentException e) {
            throw new ClientException(
                    "%s %s/%s cannot be read. Correct it with 'kubectl edit': %s"
                            .formatted(
                                    HasMetadata.getKind(kind),
                                    stored.getMetadata().getNamespace(),
                                    stored.getMetadata().getName(),
                                    Causes.of(e)),
                    e);
        }
    }
}
