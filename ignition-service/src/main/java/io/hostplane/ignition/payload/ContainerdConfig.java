package io.hostplane.ignition.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import io.hostplane.common.status.Problem;
import io.hostplane.ignitionconfig.DataUrls;
import io.hostplane.text.GzipStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Merges what a pool appends to containerd's configuration, since containerd refuses a table or a key that is given twice. */
final class ContainerdConfig {
    static final String PATH = "/etc/containerd/config.toml";

    private static final String CRI = "/plugins/io.containerd.grpc.v1.cri";
    private static final String CRI_HEADER = "[plugins.\"io.containerd.grpc.v1.cri\"]\n";
    /** Holds the keys that come before a part's first table. */
    private static final String LEADING_KEYS = "leading keys";

    private static final int MAX_BYTES = 256 << 10;
    private static final ObjectMapper TOML = TomlMapper.builder()
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private ContainerdConfig() {}

    /**
     * Changes the payload in place. A file that the pool replaces is left alone. So is the first part that a machine
     * must download, and all after it.
     */
    static void mergeAppended(ObjectNode payload, JsonNode userConfig) {
        if (file(userConfig)
                .filter(file -> !file.path("contents").has("source"))
                .isEmpty()) {
            return;
        }
        ObjectNode file = (ObjectNode) file(payload).orElseThrow();
        String ours = text(file.path("contents"));
        List<String> parts = inlineParts(file);
        ObjectNode settings = merged(ours, parts);
        if (!isReadAs(ours + String.join("", parts), settings)) {
            file.putObject("contents").put("source", DataUrls.of(write(settings)));
            parts.forEach(part -> file.withArray("/append").remove(0));
        }
        JsonNode registry = settings.at(CRI + "/registry");
        if (!registry.path("mirrors").isEmpty()
                && !registry.path("config_path").asText().isEmpty()) {
            throw refusal(
                    "sets registry.mirrors, which containerd refuses beside config_path. Use the cluster's spec.imageContentSources, or a hosts.toml in /etc/containerd/certs.d");
        }
    }

    /**
     * Whether plain concatenation gives these settings. It does not if a table appears twice, or if a part's first keys
     * would fall into the previous part's last table.
     */
    private static boolean isReadAs(String text, ObjectNode settings) {
        try {
            return read(text).equals(settings);
        } catch (JsonProcessingException doubled) {
            return false;
        }
    }

    private static ObjectNode merged(String ours, List<String> parts) {
        try {
            ObjectNode settings = read(ours);
            for (String part : parts) {
                ObjectNode tables = read("[\"" + LEADING_KEYS + "\"]\n" + part);
                merge(settings.withObject(CRI), tables.remove(LEADING_KEYS));
                merge(settings, tables);
            }
            return settings;
        } catch (JsonProcessingException e) {
            // The parser's own message may quote a registry's password.
            int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr() - 1);
            throw refusal("is not TOML near line %d of one of its parts. Correct it".formatted(line));
        }
    }

    /** Tables merge, and any other value replaces the earlier one. */
    private static void merge(ObjectNode table, JsonNode later) {
        later.forEachEntry((key, value) -> {
            if (value.isObject() && table.get(key) instanceof ObjectNode inner) {
                merge(inner, value);
            } else {
                table.set(key, value);
            }
        });
    }

    /**
     * The text ends in the CRI's table, as our own file does, so that parts which are appended on the machine land in
     * that table.
     */
    private static String write(ObjectNode settings) {
        ObjectNode rest = settings.deepCopy();
        ObjectNode cri = rest.withObject(CRI);
        String criKeys = keys(cri);
        cri.properties().removeIf(entry -> !entry.getValue().isObject());
        return tables("", rest).replace(CRI_HEADER, "") + "\n" + CRI_HEADER + criKeys;
    }

    /** Jackson itself writes no headers, but each key with its whole path. */
    private static String tables(String path, JsonNode table) {
        StringBuilder text = new StringBuilder(keys(table));
        table.forEachEntry((key, value) -> {
            if (value.isObject()) {
                String inner = path + (key.matches("[\\w-]+") ? key : new TextNode(key).toString());
                text.append('[').append(inner).append("]\n").append(tables(inner + ".", value));
            }
        });
        return text.toString();
    }

    private static String keys(JsonNode table) {
        ObjectNode keys = TOML.createObjectNode();
        table.propertyStream()
                .filter(entry -> !entry.getValue().isObject())
                .forEach(entry -> keys.set(entry.getKey(), entry.getValue()));
        try {
            return keys.isEmpty() ? "" : TOML.writeValueAsString(keys);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ObjectNode read(String text) throws JsonProcessingException {
        return (ObjectNode) TOML.readTree(text);
    }

    private static Optional<JsonNode> file(JsonNode config) {
        return config.at("/storage/files")
                .valueStream()
                .filter(file -> file.path("path").asText().equals(PATH))
                .findFirst();
    }

    private static List<String> inlineParts(JsonNode file) {
        List<String> parts = new ArrayList<>();
        int length = 0;
        for (JsonNode part : file.path("append")) {
            if (!part.path("source").asText().startsWith("data:")) {
                break;
            }
            String text = text(part);
            length += text.getBytes(UTF_8).length;
            if (length > MAX_BYTES) {
                throw refusal("has more than %d KiB. Shorten it".formatted(MAX_BYTES >> 10));
            }
            parts.add(text);
        }
        return parts;
    }

    private static String text(JsonNode inline) {
        InputStream stored = new ByteArrayInputStream(
                DataUrls.decode(inline.path("source").asText()).orElseThrow());
        try (InputStream plain = inline.path("compression").asText().equals("gzip") ? new GzipStream(stored) : stored) {
            return new String(plain.readNBytes(MAX_BYTES + 1), UTF_8);
        } catch (IOException e) {
            throw refusal("is damaged gzip. Compress it again");
        }
    }

    private static Problem refusal(String complaint) {
        return Problem.invalid("What spec.config appends to %s %s.".formatted(PATH, complaint));
    }
}
