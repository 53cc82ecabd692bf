package io.hostplane.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads users' YAML or JSON as kubectl does: with aliases and merge keys, and without times or sexagesimal numbers. */
public final class DocumentReader {
    private static final ObjectMapper JSON = BoundedTrees.json()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final AliasExpansion expansion;

    private DocumentReader(String place) {
        expansion = new AliasExpansion(place);
    }

    /**
     * The documents that are not empty, without their null fields.
     *
     * @param place names the text in an {@link IllegalArgumentException}, as in "the entry 'x' of ConfigMap y"
     */
    public static List<JsonNode> read(String text, String place) {
        String plain = text.replaceFirst("^\\uFEFF", "");
        if (plain.stripLeading().startsWith("{")) {
            try {
                // JSON may have tabs and escapes that YAML may not.
                return List.of(new DocumentReader(place).tree(JSON.readValue(plain, Object.class), 0));
            } catch (StreamConstraintsException e) {
                throw tooMuchJson(place);
            } catch (JsonProcessingException e) {
                // Text that is not valid JSON may still be valid YAML.
            }
        }
        return yaml(plain, place).stream().map(Document::content).toList();
    }

    /** A document, and the line on which it begins. */
    public record Document(JsonNode content, int line) {}

    /** Like {@link #read}, for a file. It may also be several JSON documents in a row, as jq prints them. */
    public static List<Document> withLines(String text, String place) {
        String plain = text.replaceFirst("^\\uFEFF", "");
        DocumentReader reader = new DocumentReader(place);
        List<Document> documents = new ArrayList<>();
        int brokenAt = 0;
        if (plain.matches("(?s)\\s*[{\\[]\\s*[\"{].*")) {
            try (JsonParser json = JSON.createParser(plain)) {
                while (json.nextToken() != null) {
                    int line = json.currentTokenLocation().getLineNr();
                    documents.add(new Document(
                            reader.tree(
                                    JSON.readerFor(Object.class)
                                            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                                            .readValue(json),
                                    0),
                            line));
                }
                return documents;
            } catch (StreamConstraintsException e) {
                throw tooMuchJson(place);
            } catch (IOException e) {
                brokenAt = e instanceof JsonProcessingException json && json.getLocation() != null
                        ? json.getLocation().getLineNr()
                        : 1;
                documents.clear();
            }
        }
        try {
            return yaml(plain, place);
        } catch (InvalidDocumentException e) {
            throw brokenAt == 0 || plain.contains("\n---")
                    ? e
                    : new InvalidDocumentException(place, "is not valid JSON near line " + brokenAt);
        }
    }

    private static InvalidDocumentException tooMuchJson(String place) {
        return new InvalidDocumentException(
                place,
                "has more than %d tokens of JSON or %d levels, or too long a key or number"
                        .formatted(BoundedTrees.MAX_TOKENS, AliasExpansion.MAX_DEPTH));
    }

    private static List<Document> yaml(String text, String place) {
        DocumentReader reader = new DocumentReader(place);
        List<Document> documents = new ArrayList<>();
        new YamlReader(place).read(text, (content, line) -> documents.add(new Document(reader.tree(content, 0), line)));
        return documents;
    }

    private JsonNode tree(@Nullable Object value, int depth) {
        expansion.add(depth, value instanceof String text ? text.length() : 0);
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value instanceof Map<?, ?> map) {
            ObjectNode object = nodes.objectNode();
            map.forEach((key, field) -> {
                if (field != null) {
                    object.set(tree(key, depth + 1).asText(), tree(field, depth + 1));
                }
            });
            return object;
        }
        if (value instanceof Collection<?> items) {
            ArrayNode array = nodes.arrayNode();
            items.forEach(item -> array.add(tree(item, depth + 1)));
            return array;
        }
        return JSON.valueToTree(value);
    }
}
