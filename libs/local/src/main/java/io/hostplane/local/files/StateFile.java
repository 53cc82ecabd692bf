package io.hostplane.local.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.local.LocalException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JSON file that carries the version of its format, and is refused if a later release wrote it. */
public final class StateFile<T> {
    private static final String VERSION_FIELD = "formatVersion";
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(SerializationFeature.INDENT_OUTPUT, SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private record Parsed<T>(String text, T state) {}

    private final Path file;
    private final Class<T> type;
    private final int version;
    private volatile @Nullable Parsed<T> lastPeeked;

    public StateFile(Path file, Class<T> type, int version) {
        this.file = file;
        this.type = type;
        this.version = version;
    }

    public Optional<T> read() {
        return PrivateFiles.read(file).map(this::parse);
    }

    /** Returns the same instance for as long as the file's text is unchanged. It suits frequent readers, who must not modify it. */
    public Optional<T> peek() {
        return PrivateFiles.read(file).map(text -> {
            Parsed<T> parsed = lastPeeked;
            if (parsed == null || !parsed.text().equals(text)) {
                parsed = new Parsed<>(text, parse(text));
                lastPeeked = parsed;
            }
            return parsed.state();
        });
    }

    public void write(T state) {
        ObjectNode json = JSON.createObjectNode().put(VERSION_FIELD, version);
        json.setAll(JSON.<ObjectNode>valueToTree(state));
        PrivateFiles.write(file, json.toPrettyString() + "\n");
    }

    private T parse(String text) {
        try {
            JsonNode json = JSON.readTree(text);
            int found = json.path(VERSION_FIELD).asInt();
            if (found > version) {
                throw new LocalException("%s has format version %d, and this release reads %d. Use a later Hostplane."
                        .formatted(file, found, version));
            }
            if (found < 1) {
                throw new LocalException(
                        file + " is damaged: it has no " + VERSION_FIELD + ". Restore it from a copy.");
            }
            return JSON.treeToValue(json, type);
        } catch (JsonProcessingException e) {
            throw new LocalException(file + " is damaged: " + e.getOriginalMessage() + ". Restore it from a copy.", e);
        }
    }
}
