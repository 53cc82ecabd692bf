package io.hostplane.common.client;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import com.fasterxml.jackson.core.JsonToken;
import io.fabric8.kubernetes.api.model.WatchEvent;
/** fabric8's mapping, without the passes over each object that a service has no use for. */
final class ManagementJson extends KubernetesSerialization {
    private final ObjectMapper mapper;

    ManagementJson() {
        this(new ObjectMapper().registerModules(UnreadableResources.module(), SharedValues.module()));
    }

    private ManagementJson(ObjectMapper mapper) {
        super(mapper, true);
        this.mapper = mapper;
    }

    /** The module wraps every property, for the placeholders of OpenShift's templates. */
    @Override
    protected void configureMapper(ObjectMapper mapper) {
        getUnmatchedFieldTypeModule().setSerializerModifier(null).setDeserializerModifier(null);
        super.configureMapper(mapper);
    }

    @Override
    public <T> T unmarshal(String text, Class<T> type) {
        WatchEvent event = type == WatchEvent.class ? readEvent(text) : null;
        return event == null ? super.unmarshal(text, type) : type.cast(event);
    }

    /** fabric8 builds a tree of the whole object to learn its kind. Null for an event that is left to it. */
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
            return kind.equals("PartialObjectMetadata")
                    ? GenericKubernetesResource.class
                    : getRegisteredKubernetesResource(apiVersion, kind);
        }
    }

    /** Returns the event's type, with the parser at the start of its object. Null if the fields come in another order. */
    private static @Nullable String enterObject(JsonParser parser) throws IOException {
        parser.nextToken();
        String type = "type".equals(parser.nextFieldName()) ? parser.nextTextValue() : null;
        return "object".equals(parser.nextFieldName()) && parser.nextToken() == JsonToken.START_OBJECT ? type : null;
    }
}
