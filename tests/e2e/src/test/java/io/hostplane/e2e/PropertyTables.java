package io.hostplane.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;

/** Hostplane's properties as Markdown tables, from the metadata that the compiler writes beside their classes. */
record PropertyTables(Map<String, JsonNode> properties) {
    private static final String METADATA = "classpath*:META-INF/spring-configuration-metadata.json";
    private static final String HEADER = "| Property | Default | Meaning |\n|---|---|---|\n";
    private static final String START = "<!-- generated: %s -->";
    private static final String END = "<!-- end -->";
    private static final Pattern TABLE = Pattern.compile(START.formatted("(\\S+)") + ".*?" + END, Pattern.DOTALL);

    static PropertyTables fromClassPath() throws IOException {
        Map<String, JsonNode> properties = new TreeMap<>();
        for (Resource metadata : new PathMatchingResourcePatternResolver().getResources(METADATA)) {
            new ObjectMapper()
                    .readTree(metadata.getContentAsString(UTF_8))
                    .path("properties")
                    .forEach(property -> properties.put(property.get("name").asText(), property));
        }
        properties.keySet().removeIf(name -> !name.startsWith("hostplane."));
        assertThat(properties).as(METADATA).isNotEmpty();
        return new PropertyTables(properties);
    }

    /** The page with a table between each pair of markers. Fails if that leaves a property out. */
    String writeInto(String page) {
        String written = TABLE.matcher(page).replaceAll(marker -> Matcher.quoteReplacement(table(marker.group(1))));
        assertThat(properties.keySet().stream().filter(name -> !written.contains("\n| `" + name + "` |")))
                .as("Properties in no table. Add %s and %s to the page", START.formatted("<prefix>"), END)
                .isEmpty();
        return written;
    }

    private String table(String prefix) {
        String rows = properties.entrySet().stream()
                .filter(property -> property.getKey().startsWith(prefix + "."))
                .map(property -> row(property.getKey(), property.getValue()))
                .collect(joining());
        return START.formatted(prefix) + "\n\n" + HEADER + rows + "\n" + END;
    }

    private static String row(String name, JsonNode property) {
        String description = property.path("description").asText();
        assertThat(description).as("The Javadoc of %s", name).isNotBlank();
        JsonNode value = property.path("defaultValue");
        Stream<JsonNode> defaults = value.isArray() ? value.valueStream() : Stream.of(value);
        return Stream.of(
                        code(Stream.of(name)),
                        code(defaults.map(JsonNode::asText)),
                        description.replace("<", "&lt;")
                                + choices(property.path("type").asText()))
                .map(cell -> cell.replace("|", "\\|"))
                .collect(joining(" | ", "| ", " |\n"));
    }

    /** The metadata names an enum, and not its constants. */
    private static String choices(String type) {
        Object[] constants = ClassUtils.isPresent(type, null)
                ? ClassUtils.resolveClassName(type, null).getEnumConstants()
                : null;
        if (constants == null) {
            return "";
        }
        Stream<String> names = Stream.of(constants)
                .map(constant ->
                        ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'));
        return " One of " + code(names) + ".";
    }

    private static String code(Stream<String> texts) {
        return texts.filter(text -> !text.isEmpty())
                .map(text -> "`" + text + "`")
                .collect(joining(", "));
    }
}
