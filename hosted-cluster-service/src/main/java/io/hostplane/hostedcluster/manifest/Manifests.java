package io.hostplane.hostedcluster.manifest;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The YAML resources of this package. Each call returns a copy of its own, for the caller to adapt. */
public final class Manifests {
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
    private static final Map<String, JsonNode> PARSED = new ConcurrentHashMap<>();

    private Manifests() {}

    /** A pod without images: its first container gets the component's, and the others the operator's. */
    public static PodSpec pod(String name) {
        return read("pod/" + name, PodSpec.class);
    }

    public static List<PolicyRule> rules(String name) {
        return new ArrayList<>(List.of(read("rules/" + name, PolicyRule[].class)));
    }

    public static <T> T read(String name, Class<T> type) {
        try {
            return STRICT.treeToValue(PARSED.computeIfAbsent(name, Manifests::parse), type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(name + ".yaml is no " + type.getSimpleName(), e);
        }
    }

    private static JsonNode parse(String name) {
        try (InputStream file = Manifests.class.getResourceAsStream(name + ".yaml")) {
            return STRICT.readTree(requireNonNull(file, name));
        } catch (IOException e) {
            throw new UncheckedIOException(name + ".yaml is unreadable", e);
        }
    }
}
