package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.MetadataKeys;
import io.hostplane.api.Operation;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@link MetadataKeys} declares the names that the code uses, and no others. */
class AnnotationsTest {
    private static final Pattern LITERAL = Pattern.compile("\"(hostplane\\.io/[a-z0-9-]+)\"");

    private final List<String> declared =
            MetadataKeys.ALL.stream().map(MetadataKeys.Key::name).toList();

    @Test
    void eachNameInTheCodeIsDeclaredAndNoOther() throws IOException {
        Set<String> inCode = new TreeSet<>(Operation.annotations().toList());
        List<Path> sourceFolders = Stream.of("", "libs", "tests")
                .flatMap(folder -> PrivateFiles.list(Workspace.checkout().resolve(folder)).stream())
                .map(module -> module.resolve("src/main/java"))
                .filter(Files::isDirectory)
                .toList();
        for (Path sources : sourceFolders) {
            try (Stream<Path> files = Files.walk(sources)) {
                for (Path file : files.filter(Files::isRegularFile)
                        .filter(it -> !it.endsWith("MetadataKeys.java"))
                        .toList()) {
                    LITERAL.matcher(Files.readString(file)).results().forEach(match -> inCode.add(match.group(1)));
                }
            }
        }

        assertThat(declared)
                .filteredOn(name -> name.startsWith("hostplane.io/"))
                .as("The names in MetadataKeys")
                .containsExactlyInAnyOrderElementsOf(inCode);
    }

    @Test
    void eachStatusAnnotationIsDeclared() throws IllegalAccessException {
        for (Field constant : StatusAnnotations.class.getFields()) {
            if (!constant.getName().equals("PREFIX")) {
                assertThat(declared).as("The names in MetadataKeys").contains((String) constant.get(null));
            }
        }
    }
}
