package io.hostplane.common.client;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.api.model.WatchEvent;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.text.KubernetesJson;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;

/** Maps the management cluster's JSON to objects, and parses each watch event only once. */
final class ManagementJson extends KubernetesJson {
    static final String METADATA_ONLY = "PartialObjectMetadata";

    /** These kinds are registered because fabric8 would map each event of an unknown kind twice. */
    private static final Map<String, Class<? extends KubernetesResource>> FREQUENT = Stream.of(
                    HostedCluster.class, HostedControlPlane.class, NodePool.class)
            .collect(toMap(kind -> HasMetadata.getApiVersion(kind) + "/" + HasMetadata.getKind(kind), kind -> kind));

    private final ObjectMapper mapper;

    ManagementJson() {
        this(new ObjectMapper().registerModules(UnreadableResources.module(), ValueInterner.module()));
    }

    private ManagementJson(ObjectMapper mapper) {
        super(mapper);
        this.mapper = mapper;
        // An empty list of metadata has "items": null, on which an informer would fail.
        mapper.configOverride(List.class).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.SKIP));
    }

    @Override
    public <T> T unmarshal(String text, Class<T> type) {
        WatchEvent event = type == WatchEvent.class ? readEvent(text) : null;
        return event == null ? super.unmarshal(text, type) : type.cast(event);
    }

    /** A watch converts each event's object to a type that it usually has already. */
    @Override
    public <T> T convertValue(Object value, Class<T> type) {
        if (value instanceof GenericKubernetesResource partial
                && METADATA_ONLY.equals(partial.getKind())
                && HasMetadata.class.isAssignableFrom(type)) {
            T typed = BeanUtils.instantiateClass(type);
            ((HasMetadata) typed).setMetadata(partial.getMetadata());
            return typed;
        }
        return super.convertValue(value, type);
    }

    /**
     * Reads an event without the tree that fabric8 would build to learn the object's kind. Returns null for an event
     * that is left to fabric8.
     */
    private @Nullable WatchEvent readEvent(String text) {
        try {
            Class<? extends KubernetesResource> kind = kindOfObject(text);
            try (JsonParser parser = mapper.createParser(text)) {
                String type = enterObject(parser);
                return kind == null || type == null ? null : new WatchEvent(mapper.readValue(parser, kind), type);
            }
        } catch (IOException e) {
            return null;
        }
    }

    private @Nullable Class<? extends KubernetesResource> kindOfObject(String event) throws IOException {
        try (JsonParser parser = mapper.createParser(event)) {
            if (enterObject(parser) == null) {
                return null;
            }
            String apiVersion = null;
            String kind = null;
            while ((apiVersion == null || kind == null) && parser.nextToken() == JsonToken.FIELD_NAME) {
                String field = parser.currentName();
                parser.nextToken();
                switch (field) {
                    case "apiVersion" -> apiVersion = parser.getValueAsString();
                    case "kind" -> kind = parser.getValueAsString();
                    default -> parser.skipChildren();
                }
            }
            if (apiVersion == null || kind == null) {
                return null;
            }
            return kind.equals(METADATA_ONLY)
                    ? GenericKubernetesResource.class
                    : FREQUENT.getOrDefault(apiVersion + "/" + kind, getRegisteredKubernetesResource(apiVersion, kind));
        }
    }

    /** Returns the event's type, with the parser at the start of its object. Null if the fields come in another order. */
    private static @Nullable String enterObject(JsonParser parser) throws IOException {
        parser.nextToken();
        String type = "type".equals(parser.nextFieldName()) ? parser.nextTextValue() : null;
        return "object".equals(parser.nextFieldName()) && parser.nextToken() == JsonToken.START_OBJECT ? type : null;
    }
}
