package io.hostplane.api.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads users' YAML or JSON as kubectl does: with aliases and merge keys, and without times or sexagesimal numbers. */
public final class Documents {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final int MAX_DEPTH = 100;

    /** Aliases can make a small text mean any number. */
    private static final int MAX_VALUES = 500_000;

    private final String place;
    private int values;

    private Documents(String place) {
        this.place = place;
    }

    /**
     * The documents that are not empty, without their null fields.
     *
     * @param place names the text in an {@link IllegalArgumentException}, as in "the entry 'x' of ConfigMap y"
     */
    public static List<JsonNode> read(String text, String place) {
        Documents reader = new Documents(place);
        List<JsonNode> documents = new ArrayList<>();
        String plain = text.replaceFirst("^\\uFEFF", "");
        if (plain.stripLeading().startsWith("{")) {
            try {
                // JSON may have tabs and escapes that YAML may not.
                return List.of(reader.tree(JSON.readValue(plain, Object.class), 0));
            } catch (JsonProcessingException e) {
                // It may be YAML all the same.
            }
        }
        try {
            for (Object document : parser().loadAll(plain)) {
                if (document != null) {
                    documents.add(reader.tree(document, 0));
                }
            }
        } catch (MarkedYAMLException e) {
            // Its whole message would quote the text, which may hold a Secret.
            throw reader.refusal("is not valid YAML near line %d: %s"
                    .formatted(
                            e.getProblemMark() == null ? 1 : e.getProblemMark().getLine() + 1, e.getProblem()));
        } catch (Refusal e) {
            throw e;
        } catch (YAMLException | IllegalArgumentException | ClassCastException e) {
            throw reader.refusal("is not valid YAML, or is nested deeper than %d levels".formatted(MAX_DEPTH));
        }
        return documents;
    }

    /** A document, and the line on which it begins. */
    public record Document(JsonNode content, int line) {}

    /** Like {@link #read}, for a file. It may also be several JSON documents in a row, as jq prints them. */
    public static List<Document> withLines(String text, String place) {
        String plain = text.replaceFirst("^\\uFEFF", "");
        Documents reader = new Documents(place);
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
            } catch (IOException e) {
                brokenAt = e instanceof JsonProcessingException json && json.getLocation() != null
                        ? json.getLocation().getLineNr()
                        : 1;
                documents.clear();
            }
        }
        Iterator<JsonNode> contents;
        try {
            contents = read(plain, place).iterator();
        } catch (Refusal e) {
            throw brokenAt == 0 || plain.contains("\n---")
                    ? e
                    : reader.refusal("is not valid JSON near line " + brokenAt);
        }
        for (var node : parser().composeAll(new StringReader(plain))) {
            if (!node.getTag().equals(Tag.NULL)) {
                documents.add(new Document(contents.next(), node.getStartMark().getLine() + 1));
            }
        }
        return documents;
    }

    private static final class Refusal extends IllegalArgumentException {
        Refusal(String message) {
            super(message);
        }
    }

    private static Yaml parser() {
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        options.setNestingDepthLimit(MAX_DEPTH);
        options.setMaxAliasesForCollections(1000);
        Resolver scalars = new Resolver() {
            @Override
            public Tag resolve(NodeId kind, @Nullable String value, boolean implicit) {
                Tag tag = super.resolve(kind, value, implicit);
                return tag.equals(Tag.TIMESTAMP) || (value != null && value.contains(":")) ? Tag.STR : tag;
            }
        };
        return new Yaml(
                new SafeConstructor(options),
                new Representer(new DumperOptions()),
                new DumperOptions(),
                options,
                scalars);
    }

    private JsonNode tree(@Nullable Object value, int depth) {
        if (++values > MAX_VALUES || depth > MAX_DEPTH) {
            throw refusal("has more than %d values or %d levels once its aliases are written out"
                    .formatted(MAX_VALUES, MAX_DEPTH));
        }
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
        if (value instanceof String text) {
            // An alias of a long text is as costly as many values.
            values += text.length() / 8;
        }
        return JSON.valueToTree(value);
    }

    private IllegalArgumentException refusal(String complaint) {
        return new Refusal("The text in %s %s. Correct it.".formatted(place, complaint));
    }
}
