package io.hostplane.cli.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.local.LocalException;
import io.hostplane.text.DocumentReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One object of a user's file. The place says where it is, for messages. */
record ManifestFile(ObjectNode object, String place) {
    private static final int MAX_BYTES = 3 << 20;

    /** The name {@code -} stands for the standard input. */
    static List<ManifestFile> read(String name) {
        String shown = name.equals("-") ? "the standard input" : name;
        try (InputStream input = name.equals("-") ? System.in : Files.newInputStream(Path.of(name))) {
            return parse(input.readNBytes(MAX_BYTES + 1), shown);
        } catch (IOException e) {
            throw new LocalException("Cannot read %s. Name a file, or - for the standard input.".formatted(shown), e);
        }
    }

    static List<ManifestFile> parse(byte[] bytes, String name) {
        if (bytes.length > MAX_BYTES) {
            throw new LocalException("%s has more than 3 MiB. Plan its clusters one by one.".formatted(name));
        }
        // As Windows PowerShell saves it.
        boolean utf16 = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
        String text = new String(bytes, utf16 ? StandardCharsets.UTF_16 : UTF_8);
        List<DocumentReader.Document> documents;
        try {
            documents = DocumentReader.withLines(text, name);
        } catch (IllegalArgumentException e) {
            throw new LocalException(String.valueOf(e.getMessage()), e);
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
                    throw new LocalException(
                            "%s: this is no object with apiVersion, kind and metadata.name.".formatted(place));
                }
                objects.add(new ManifestFile((ObjectNode) object, place));
            }
        }
        return objects;
    }

    String kind() {
        return object.get("kind").asText();
    }
}
