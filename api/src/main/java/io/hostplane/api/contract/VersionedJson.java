package io.hostplane.api.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.hostplane.api.Metadata;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The formats of this package: JSON with its version in {@code formatVersion}. */
final class VersionedJson {
    static final ObjectMapper JSON = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();
    private static final String VERSION = "formatVersion";
    private static final int CURRENT = 1;

    private VersionedJson() {}

    static String write(Object value) {
        return JSON.createObjectNode()
                .put(VERSION, CURRENT)
                .setAll(JSON.<ObjectNode>valueToTree(value))
                .toString();
    }

    /** Throws {@link IllegalArgumentException} for a damaged text, or a later format. */
    static <T> T read(@Nullable String text, Class<T> type, String what) {
        try {
            JsonNode tree = JSON.readTree(requireNonNullElse(text, "{}"));
            if (tree.path(VERSION).asInt() != CURRENT) {
                throw new IllegalArgumentException(
                        "%s has format '%s', and this Hostplane reads %d. Run the release that wrote it."
                                .formatted(what, tree.path(VERSION).asText(), CURRENT));
            }
            return JSON.treeToValue(tree, type);
        } catch (JsonProcessingException e) {
            // The parser's message would quote the text, which may hold a token.
            throw new IllegalArgumentException(what + " is damaged. Delete it, and it is made again.");
        }
    }

    static <T> T read(ConfigMap source, String entry, Class<T> type) {
        return read(source.getData().get(entry), type, Metadata.describe(source));
    }

    static <T> T read(Secret source, String entry, Class<T> type) {
        return read(
                new String(Base64.getDecoder().decode(source.getData().getOrDefault(entry, "")), UTF_8),
                type,
                Metadata.describe(source));
    }

    static ConfigMap configMap(ObjectMeta metadata, String entry, Object value) {
        return new ConfigMapBuilder()
                .withMetadata(metadata)
                .addToData(entry, write(value))
                .build();
    }

    static Secret secret(ObjectMeta metadata, String entry, Object value) {
        return new SecretBuilder()
                .withMetadata(metadata)
                .withType("Opaque")
                .addToData(
                        entry, Base64.getEncoder().encodeToString(write(value).getBytes(UTF_8)))
                .build();
    }

    static ObjectMetaBuilder named(String namespace, String name) {
        return new ObjectMetaBuilder().withNamespace(namespace).withName(name);
    }
}
