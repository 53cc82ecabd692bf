package io.hostplane.controlplane.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.GuestOptions;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** A cluster and its copy in another management cluster. */
class CopiesTest {
    private static final String CLUSTER = "clusters/c";

    @ParameterizedTest
    @CsvSource(textBlock = """
            ours,     elsewhere, true
            ours,     '',        true
            ours,     here,      false
            namesake, elsewhere, false
            """)
    void aCopyIsOfTheSameLineageAndNotKnownToHaveRunHere(
            String identity, String management, boolean isCopy, @TempDir Path store) {
        BackupProperties properties = new Binder(
                        new MapConfigurationPropertySource(Map.of("hostplane.backup.directory", store.toString())))
                .bindOrCreate(BackupProperties.PREFIX, BackupProperties.class);
        try (Backups backups = new Backups(properties, null)) {
            backups.saveKeys(CLUSTER, "a", manifest("ours", "here"), () -> {});
            backups.saveKeys(CLUSTER, "b", manifest(identity, management), () -> {});

            assertThat(backups.catalog(CLUSTER)
                            .hasCopy("a", lineage -> lineage.identity().equals("ours"), "here"))
                    .isEqualTo(isCopy);
        }
    }

    @Test
    void aCopyInheritsTheRefusalOfTheCleanUpAndNotTheDemand() {
        assertThat(Definition.isPassing(GuestOptions.CLEAN_UP, "True")).isTrue();
        assertThat(Definition.isPassing(GuestOptions.CLEAN_UP, "false")).isFalse();
    }

    private static BackupManifest manifest(String identity, String management) {
        Origin origin = new Origin(
                Origin.FORMAT_VERSION, management, "", "", Origin.NO_ADDRESS, Map.of(), List.of(), List.of());
        return new BackupManifest(identity, Instant.EPOCH, "kube-apiserver:v1.34.3", List.of(), 0, Map.of(), origin);
    }
}
