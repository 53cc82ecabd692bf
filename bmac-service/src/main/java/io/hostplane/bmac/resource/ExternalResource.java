package io.hostplane.bmac.resource;

import com.fasterxml.jackson.annotation.JsonGetter;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.hostplane.api.Metadata;
import io.hostplane.common.remote.Json;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A resource of another project. Only a part of it is read, so it is changed by an {@link Edit} and never written back whole. */
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonDeserialize(using = JsonDeserializer.None.class)
public abstract class ExternalResource implements HasMetadata, Namespaced {
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    private ObjectMeta metadata = new ObjectMeta();
    private JsonNode spec = Json.object();

    @Override
    public ObjectMeta getMetadata() {
        return metadata;
    }

    @Override
    public void setMetadata(ObjectMeta metadata) {
        metadata.getAnnotations().remove(LAST_APPLIED);
        metadata.getManagedFields().removeIf(entry -> !MetadataKeys.ORIGINAL_MANAGER.equals(entry.getManager()));
        metadata.getManagedFields().forEach(entry -> entry.setFieldsV1(null));
        this.metadata = metadata;
    }

    @Override
    public void setApiVersion(String version) {
        // The class's annotations give the version.
    }

    @JsonGetter("spec")
    public JsonNode spec() {
        return spec;
    }

    @JsonSetter("spec")
    void readSpec(JsonNode spec) {
        this.spec = spec;
    }

    public String name() {
        return metadata.getName();
    }

    public String namespace() {
        return metadata.getNamespace();
    }

    public Optional<String> annotation(String name) {
        return Metadata.annotation(this, name);
    }

    public boolean has(String annotation) {
        return annotation(annotation).isPresent();
    }

    /** When assisted-service last changed it, by the API server's clock. */
    public Optional<Instant> lastWriteOfOriginal() {
        return metadata.getManagedFields().stream()
                .map(ManagedFieldsEntry::getTime)
                .filter(Objects::nonNull)
                .map(Instant::parse)
                .max(Comparator.naturalOrder());
    }

    /** Whether both versions are equal in all that a reconciliation reads. */
    public boolean readsLike(ExternalResource other) {
        return relevantFields().equals(other.relevantFields());
    }

    /** The cached part of the status. */
    abstract Object statusRead();

    private List<Object> relevantFields() {
        return List.of(
                metadata.getUid(),
                metadata.getLabels(),
                metadata.getAnnotations(),
                metadata.getFinalizers(),
                isMarkedForDeletion(),
                spec,
                statusRead());
    }

    static JsonNode condition(JsonNode status, String type) {
        return status.path("conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asText().equals(type))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    static Optional<String> text(JsonNode value) {
        return Optional.of(value.asText("")).filter(text -> !text.isEmpty());
    }
}
