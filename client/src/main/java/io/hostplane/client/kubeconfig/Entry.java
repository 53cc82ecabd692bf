package io.hostplane.client.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.client.ClientException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A part of a kubeconfig, such as one user. An empty value counts as absent, and no message quotes a value.
 *
 * @param title names it in messages, as in "user 'admin'"
 * @param file the kubeconfig that holds it
 */
record Entry(String title, Path file, JsonNode fields) {
    Optional<String> text(String field) {
        return Optional.of(typed(field, JsonNode::isTextual, "text; put it in quotes")
                        .asText())
                .filter(text -> !text.isEmpty());
    }

    boolean isTrue(String field) {
        return typed(field, JsonNode::isBoolean, "true or false").asBoolean();
    }

    List<String> texts(String field) {
        return typed(field, list -> isListOf(list, JsonNode::isTextual), "a list of texts; put each in quotes")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    /** Returns a nested part. Its fields are a missing node if there is no such part. */
    Entry part(String field) {
        return new Entry(field + " of " + title, file, typed(field, JsonNode::isObject, "a map"));
    }

    List<Entry> parts(String field) {
        return typed(field, list -> isListOf(list, JsonNode::isObject), "a list of maps")
                .valueStream()
                .map(item -> new Entry(field + " of " + title, file, item))
                .toList();
    }

    boolean exists() {
        return !fields.isMissingNode();
    }

    /** Returns the path in a field. A relative path is resolved against the kubeconfig's directory. */
    Optional<Path> path(String field) {
        return text(field)
                .map(name -> file.toAbsolutePath().resolveSibling(name).normalize());
    }

    /** Returns the content of the file that the field names, or the inline data of the field with the suffix {@code -data}. */
    Optional<String> pem(String field) {
        Optional<String> inline = text(field + "-data");
        if (inline.isPresent() && text(field).isPresent()) {
            throw wrong("has both %1$s and %1$s-data. Remove one.".formatted(field));
        }
        try {
            return inline.map(data -> new String(Base64.getDecoder().decode(data.replaceAll("[\r\n]", "")), UTF_8))
                    .or(() -> content(field));
        } catch (IllegalArgumentException e) {
            throw wrong("has %s-data that is not Base64.".formatted(field));
        }
    }

    /** Returns the content of the file that the field names. */
    Optional<String> content(String field) {
        return path(field).map(path -> {
            try {
                return new String(Files.readAllBytes(path), UTF_8);
            } catch (IOException e) {
                throw wrong("names a %s that cannot be read: %s".formatted(field, e));
            }
        });
    }

    ClientException wrong(String complaint) {
        return new ClientException("In %s, %s %s".formatted(file, title, complaint));
    }

    private JsonNode typed(String field, Predicate<JsonNode> fits, String type) {
        JsonNode value = fields.path(field);
        if (!value.isMissingNode() && !fits.test(value)) {
            throw wrong("has a wrong %s. It must be %s.".formatted(field, type));
        }
        return value;
    }

    private static boolean isListOf(JsonNode list, Predicate<JsonNode> fits) {
        return list.isArray() && list.valueStream().allMatch(fits);
    }
}
