package io.hostplane.client.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.client.ClientException;
import io.hostplane.text.DocumentReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One object of a user's file. The place names the file and the line, for messages. */
public record ManifestFile(ObjectNode object, String place) {
    private static final int MAX_BYTES = 3 << 20;

    /** Reads YAML or JSON. The name stands for the input in messages. */
    public static List<ManifestFile> read(InputStream input, String name) throws IOException {
        return parse(input.readNBytes(MAX_BYTES + 1), name);
    }

    static List<ManifestFile> parse(byte[] bytes, String name) {
        if (bytes.length > MAX_BYTES) {
            throw new ClientException("%s has more than 3 MiB. Plan its clusters one by one.".formatted(name));
        }
        // Windows PowerShell saves files as UTF-16, with a byte order mark.
        boolean utf16 = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
        String text = new String(bytes, utf16 ? StandardCharsets.UTF_16 : UTF_8);
        List<DocumentReader.Document> documents;
        try {
            documents = DocumentReader.withLines(text, name);
        } catch (IllegalArgumentException e) {
            throw new ClientException(String.valueOf(e.getMessage()), e);
        }
        List<ManifestFile> objects = new ArrayList<>();
        for (DocumentReader.Document found : documents) {
            String place = "%s, line %d".formatted(name, found.line());
            JsonNode document = found.content();
            for (JsonNode object : document.path("items").isArray()
                    ? document.get("items")
                    : document.isArray() ? document : List.of(document)) {
                if (Stream.of("/apiVersion", "/kind", "/metadata/name")
                        .anyMatch(field -> !object.at(field).isTextual())) {
                    throw new ClientException(
                            "%s: this is no object with apiVersion, kind and metadata.name.".formatted(place));
                }
                objects.add(new ManifestFile((ObjectNode) object, place));
            }
        }
        return objects;
    }

    public String kind() {
        return object.get("kind").asText();
    }
}
