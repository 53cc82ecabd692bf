package io.hostplane.common.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.common.access.Refused;
import io.hostplane.text.DocumentReader;
import io.hostplane.text.KubernetesJson;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;

/** The manifests of one request. */
public record PlanRequest(List<JsonNode> documents) {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    static PlanRequest read(String text) {
        try {
            return new PlanRequest(DocumentReader.read(text, "manifests").stream()
                    .flatMap(document ->
                            document.has("items") ? document.get("items").valueStream() : Stream.of(document))
                    .toList());
        } catch (IllegalArgumentException e) {
            throw wrong(String.valueOf(e.getMessage()));
        }
    }

    public static Refused wrong(String message) {
        return new Refused(HttpStatus.BAD_REQUEST, message);
    }

    public <T extends HasMetadata> List<T> of(Class<T> kind) {
        String name = HasMetadata.getKind(kind);
        return documents.stream()
                .filter(document -> document.path("kind").asText().equals(name))
                .map(document -> {
                    JsonNode metadata = document.path("metadata");
                    if (!Names.isName(metadata.path("namespace").asText(""))
                            || !Names.isName(metadata.path("name").asText(""))) {
                        throw wrong("A %s has no valid metadata.namespace and metadata.name.".formatted(name));
                    }
                    try {
                        return JSON.convertValue(document, kind);
                    } catch (IllegalArgumentException e) {
                        throw wrong("%s %s cannot be read. Send it as a server-side dry run returns it."
                                .formatted(name, Metadata.keyOfJson(document)));
                    }
                })
                .toList();
    }

    /** The Secrets and ConfigMaps among the manifests. */
    public Stream<HasMetadata> files() {
        return Stream.concat(of(Secret.class).stream(), of(ConfigMap.class).stream());
    }
}
