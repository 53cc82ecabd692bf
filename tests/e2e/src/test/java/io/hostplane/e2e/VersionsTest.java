package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.value.KubernetesMinor;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.local.programs.UserCache;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The files that repeat the table of versions agree with it. */
class VersionsTest {
    private static String read(String path) throws IOException {
        return Files.readString(Workspace.checkout().resolve(path));
    }

    @Test
    void theManualShowsEachRowAndTheDefaults() throws IOException {
        String page = read("docs/reference/versions.md");

        assertThat(page.lines().filter(line -> line.startsWith("| 1.")))
                .containsExactlyElementsOf(KubernetesMinor.TABLE.stream()
                        .map(row -> "| %s | `%s-0` | `%s` | `%s` | `%s` | `%s` |"
                                .formatted(
                                        row,
                                        row.etcd(),
                                        row.coreDns(),
                                        row.pause(),
                                        row.konnectivity(),
                                        row.cniPlugins()))
                        .toList());
        assertThat(page).contains("`" + KubernetesMinor.DEFAULT_VERSION + "`", "`" + UserCache.DEFAULT_VERSION + "`");
    }

    @Test
    void eachExampleHasTheDefaultOfItsRuntime() throws IOException {
        assertThat(read("examples/pods.yaml").lines().filter(line -> line.contains("image:")))
                .hasSize(2)
                .allMatch(line -> line.endsWith(":" + KubernetesMinor.DEFAULT_VERSION));
        assertThat(read("examples/kubernetes.yaml")).contains("kube-apiserver:" + UserCache.DEFAULT_VERSION);
    }

    @Test
    void theLabsImagesHaveTheNamesThatClustersAskFor() throws IOException {
        KubernetesMinor row = KubernetesMinor.of(UserCache.DEFAULT_VERSION);

        assertThat(read("tests/lab/lib/images.sh"))
                .contains(
                        row.etcd().image(),
                        KubernetesMinor.of(new KubernetesVersion(1, row.number() - 1, 0))
                                .etcd()
                                .image(),
                        "coredns:" + row.coreDns(),
                        "konnectivity_version=" + row.konnectivity());
    }
}
