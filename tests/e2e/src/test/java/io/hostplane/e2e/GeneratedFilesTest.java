package io.hostplane.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.crd.Crds;
import io.hostplane.common.settings.UnknownProperties;
import io.hostplane.crdgenerator.CrdGenerator;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Files that are generated and committed are current. With {@code -Dhostplane.regenerate=true} it rewrites them. */
class GeneratedFilesTest {
    private static final String REGENERATE = "mvn test -pl tests/e2e -am -Dtest=GeneratedFilesTest"
            + " -Dsurefire.failIfNoSpecifiedTests=false -Dhostplane.regenerate=true";

    @Test
    void theChartsCrdsAreTheModels() throws IOException {
        Path folder = Helm.CHART.resolve("files/crds");
        List<Path> generated = new ArrayList<>();

        for (Class<? extends HasMetadata> kind : Crds.KINDS) {
            Path file = folder.resolve(HasMetadata.getFullResourceName(kind) + ".yaml");
            assertCurrent(file, "# Generated from the module api. Do not edit.\n" + CrdGenerator.yaml(kind));
            generated.add(file);
        }

        assertThat(PrivateFiles.list(folder)).containsExactlyInAnyOrderElementsOf(generated);
    }

    @Test
    void theManualsPropertiesAreTheServices() throws IOException {
        Path page = Workspace.checkout().resolve("docs/reference/configuration.md");

        assertCurrent(page, PropertyTables.fromClassPath().writeInto(Files.readString(page)));
    }

    @Test
    void theManualsAnnotationsAreTheDeclaredOnes() throws IOException {
        Path page = Workspace.checkout().resolve("docs/reference/annotations.md");

        assertCurrent(page, AnnotationTables.writeInto(Files.readString(page)));
    }

    @Test
    void eachServiceKnowsTheOthersGroupsOfProperties() throws IOException {
        assertThat(PropertyTables.fromClassPath().properties().keySet().stream().map(name -> name.split("\\.", -1)[1]))
                .isSubsetOf(UnknownProperties.groups());
    }

    private static void assertCurrent(Path file, String content) throws IOException {
        if (Boolean.getBoolean("hostplane.regenerate")) {
            Files.writeString(file, content);
        }
        assertThat(file)
                .as("%s is current. If not, run: %s", file.getFileName(), REGENERATE)
                .usingCharset(UTF_8)
                .hasContent(content);
    }
}
