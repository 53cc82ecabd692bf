package io.hostplane.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.MetadataKeys;
import io.hostplane.api.MetadataKeys.Group;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes {@link MetadataKeys} as Markdown tables, one for each group. */
final class AnnotationTables {
    private static final String END = "<!-- end -->";

    private AnnotationTables() {}

    /** Returns the page with a table between each pair of markers. Fails if a group has no markers. */
    static String writeInto(String page) {
        String written = page;
        for (Group group : Group.values()) {
            String start = "<!-- generated: %s -->".formatted(group.name().toLowerCase(Locale.ROOT));
            assertThat(page).contains(start);
            written = Pattern.compile(start + ".*?" + END, Pattern.DOTALL)
                    .matcher(written)
                    .replaceFirst(Matcher.quoteReplacement(start + "\n\n" + table(group) + "\n" + END));
        }
        return written;
    }

    private static String table(Group group) {
        String header = switch (group) {
            case SETTING, REQUEST, POOL_SETTING -> "| Annotation | Value | Effect |\n|---|---|---|\n";
            case STATUS -> "| Annotation | Written by | Meaning |\n|---|---|---|\n";
            case MARK, OTHER -> "| Name | Where | Written by | Meaning |\n|---|---|---|---|\n";
        };
        return MetadataKeys.ALL.stream()
                .filter(key -> key.group() == group)
                .map(AnnotationTables::row)
                .collect(joining("", header, ""));
    }

    private static String row(MetadataKeys.Key key) {
        String details = switch (key.group()) {
            case SETTING, REQUEST, POOL_SETTING -> key.values();
            case STATUS -> key.writer();
            case MARK, OTHER -> key.place() + " | " + key.writer();
        };
        return "| `%s` | %s | %s |\n".formatted(key.name(), details, key.description());
    }
}
