package io.hostplane.client.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Metadata;
import io.hostplane.client.ClientException;
import io.hostplane.client.Progress;
import io.hostplane.client.Yaml;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.text.Redaction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Collects the files of a dump, and removes secrets from them: the data of Secrets and ConfigMaps, text that looks like a key, and any
 * Secret's value that occurs elsewhere.
 */
final class SupportArchive {
    private static final int SHORTEST_SECRET = 8;

    private final Map<String, String> files = new TreeMap<>();
    private final Set<String> secrets = new HashSet<>();
    private final List<String> leftOut = new ArrayList<>();

    void leftOut(String what) {
        leftOut.add(what);
    }

    void attempt(String what, Runnable reading) {
        try {
            reading.run();
        } catch (KubernetesClientException e) {
            leftOut(what + ": " + e.getMessage());
        }
    }

    void text(String name, Supplier<String> content) {
        attempt(name, () -> files.put(name, content.get()));
    }

    void objects(String name, Supplier<List<Unstructured>> objects) {
        attempt(
                name,
                () -> Optional.of(objects.get())
                        .filter(found -> !found.isEmpty())
                        .ifPresent(found -> files.put(
                                name,
                                found.stream()
                                        .map(object -> Yaml.of(stripped(object, name.endsWith("secrets.yaml"))))
                                        .collect(joining()))));
    }

    void write(Path target, Progress progress) {
        if (!leftOut.isEmpty()) {
            files.put("left-out.txt", String.join("\n", leftOut) + "\n");
            progress.notice("%d parts could not be read. left-out.txt names them.".formatted(leftOut.size()));
        }
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(target, StandardOpenOption.CREATE_NEW))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                String text = file.getValue();
                for (String secret : secrets) {
                    text = text.replace(secret, "[redacted]");
                }
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(Redaction.redact(text).getBytes(UTF_8));
            }
        } catch (FileAlreadyExistsException e) {
            throw new ClientException(target + " exists. Name another with --file.", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces an object's data by the names of its entries. ConfigMaps are included, because they may hold manifests of Secrets. */
    private JsonNode stripped(Unstructured object, boolean secret) {
        ObjectNode copy = object.json().deepCopy();
        if (copy.at("/metadata/annotations") instanceof ObjectNode annotations) {
            annotations.remove(Metadata.LAST_APPLIED);
        }
        for (String field : List.of("data", "binaryData")) {
            object.json().path(field).forEachEntry((entry, value) -> {
                copy.withArray("/entries").add(entry);
                if (secret) {
                    Stream.of(value.asText(), new String(Base64.getDecoder().decode(value.asText()), UTF_8).strip())
                            .filter(text -> text.length() >= SHORTEST_SECRET)
                            .forEach(secrets::add);
                }
            });
            copy.remove(field);
        }
        return redacted(copy);
    }

    /** Redacts each value before it is serialised, because YAML may fold a long value over several lines. */
    private static JsonNode redacted(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(redacted(field.getValue())));
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(index -> array.set(index, redacted(array.get(index))));
        }
        return node.isTextual() ? TextNode.valueOf(Redaction.redact(node.asText())) : node;
    }
}
