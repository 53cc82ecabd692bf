package io.hostplane.support.workload;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The YAML resources of one package, parsed strictly. Each call returns a copy of its own, for the caller to adapt. */
public final class StaticObjects {
    private static final ObjectMapper STRICT = YAMLMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .annotationIntrospector(new JacksonAnnotationIntrospector() {
                /** The model would file a misspelt field among its additional properties. */
                @Override
                public Boolean hasAnySetter(Annotated member) {
                    return false;
                }
            })
            .build();

    private final Class<?> anchor;
    private final Map<String, JsonNode> parsed = new ConcurrentHashMap<>();

    /** Reads the resources in the package of this class. */
    public StaticObjects(Class<?> anchor) {
        this.anchor = anchor;
    }

    public <T> T read(String name, Class<T> type) {
        try {
            return STRICT.treeToValue(parsed.computeIfAbsent(name, this::parse), type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(name + ".yaml is no " + type.getSimpleName(), e);
        }
    }

    private JsonNode parse(String name) {
        try (InputStream file = anchor.getResourceAsStream(name + ".yaml")) {
            return STRICT.readTree(requireNonNull(file, name));
        } catch (IOException e) {
            throw new UncheckedIOException(name + ".yaml is unreadable", e);
        }
    }
}
