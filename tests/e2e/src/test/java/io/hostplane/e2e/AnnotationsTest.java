package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.KnownAnnotations;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@link KnownAnnotations}, docs/reference/annotations.md and the code name the same annotations. */
class AnnotationsTest {
    private static final Pattern IN_A_ROW = Pattern.compile("(?m)^\\| `(hostplane\\.io/[a-z0-9-]+)`");
    private static final Pattern LITERAL = Pattern.compile("\"(hostplane\\.io/[a-z0-9-]+)\"");

    private final String page = Files.readString(Workspace.checkout().resolve("docs/reference/annotations.md"));

    AnnotationsTest() throws IOException {}

    @Test
    void thePageListsWhatTheServiceKnows() {
        assertThat(names(IN_A_ROW, section("Settings"))).containsExactlyInAnyOrderElementsOf(KnownAnnotations.SETTINGS);
        assertThat(names(IN_A_ROW, section("Settings of a pool")))
                .containsExactlyInAnyOrderElementsOf(KnownAnnotations.POOL_SETTINGS);
        assertThat(names(IN_A_ROW, section("Marks on clusters and pools")))
                .containsExactlyInAnyOrderElementsOf(KnownAnnotations.MARKS);
    }

    @Test
    void thePageListsEachNameInTheCodeAndNoOther() throws IOException {
        Set<String> inCode = new TreeSet<>(KnownAnnotations.SETTINGS);
        List<Path> sourceFolders = Stream.of("", "libs", "tests")
                .flatMap(folder -> PrivateFiles.list(Workspace.checkout().resolve(folder)).stream())
                .map(module -> module.resolve("src/main/java"))
                .filter(Files::isDirectory)
                .toList();
        for (Path sources : sourceFolders) {
            try (Stream<Path> files = Files.walk(sources)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    inCode.addAll(names(LITERAL, Files.readString(file)));
                }
            }
        }

        assertThat(names(IN_A_ROW, page))
                .as("The rows of docs/reference/annotations.md")
                .containsExactlyInAnyOrderElementsOf(inCode);
    }

    private String section(String title) {
        return page.split("\n## " + title + "\n", -1)[1].split("\n## ", -1)[0];
    }

    private static Set<String> names(Pattern pattern, String text) {
        return new TreeSet<>(
                pattern.matcher(text).results().map(match -> match.group(1)).toList());
    }
}
