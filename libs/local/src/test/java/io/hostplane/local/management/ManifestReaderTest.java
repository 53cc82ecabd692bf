package io.hostplane.local.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestReaderTest {
    private static final String CRD =
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: %s\n";
    private static final String JSON_CRD =
            "{\"apiVersion\":\"apiextensions.k8s.io/v1\",\t\"kind\":\"CustomResourceDefinition\",\"metadata\":{\"name\":\"%s\"}}";

    @TempDir
    Path folder;

    @Test
    void findsCrdsHoweverTheyWereSaved() throws IOException {
        Files.writeString(
                folder.resolve("a.yaml"),
                "\uFEFF"
                        + ("# two\n---\n" + CRD.formatted("a") + "---\n---\n" + CRD.formatted("b"))
                                .replace("\n", "\r\n"));
        Files.writeString(folder.resolve("c.YML"), CRD.formatted("c"), StandardCharsets.UTF_16);
        Files.writeString(
                Files.createDirectory(folder.resolve("deep")).resolve("d.json"),
                "{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[" + JSON_CRD.formatted("d") + "]}");
        Files.writeString(folder.resolve("kustomization.yaml"), "resources:\n- a.yaml\n");
        Files.writeString(folder.resolve("empty.yaml"), "");
        Files.writeString(folder.resolve("README.md"), "not: [yaml");

        assertThat(ManifestReader.crdsUnder(folder))
                .extracting(crd -> crd.getMetadata().getName())
                .containsExactly("a", "b", "c", "d");
    }

    @Test
    void namesWhatIsWrong() throws IOException {
        assertThatThrownBy(() -> ManifestReader.crdsUnder(folder.resolve("absent")))
                .hasMessageContaining("absent does not exist");
        assertThatThrownBy(() -> ManifestReader.crdsUnder(folder))
                .hasMessageContaining("holds no CustomResourceDefinition");

        Files.writeString(folder.resolve("broken.yaml"), "a: 1\nb: [\n");
        assertThatThrownBy(() -> ManifestReader.crdsUnder(folder))
                .hasMessageContaining("broken.yaml")
                .hasMessageContaining("line 3");
    }
}
