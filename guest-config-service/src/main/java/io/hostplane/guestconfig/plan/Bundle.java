package io.hostplane.guestconfig.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The objects of one YAML resource. Each call of {@link #load} gives copies that may be adapted. */
public record Bundle(List<ObjectNode> objects) {
    private static final YAMLMapper YAML = YAMLMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final Map<String, List<ObjectNode>> PARSED = new ConcurrentHashMap<>();

    /** Reads the resource {@code <name>.yaml} from the package of the given class. */
    public static Bundle load(Class<?> anchor, String name) {
        return new Bundle(
                PARSED
                        .computeIfAbsent(anchor.getPackageName() + "/" + name, unused -> parse(anchor, name + ".yaml"))
                        .stream()
                        .map(ObjectNode::deepCopy)
                        .toList());
    }

    /** The first object of this kind. */
    public ObjectNode get(String kind) {
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    private static List<ObjectNode> parse(Class<?> anchor, String file) {
        try (InputStream text = requireNonNull(anchor.getResourceAsStream(file), file)) {
            return YAML.readerFor(ObjectNode.class).<ObjectNode>readValues(text).readAll();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
