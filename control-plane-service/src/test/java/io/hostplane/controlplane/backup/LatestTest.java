package io.hostplane.controlplane.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** Which backup and which keys a cluster gets from a store that it shares with copies and namesakes. */
class LatestTest {
    private static final String CLUSTER = "clusters/c";
    private static final String HERE = "here";
    private static final String THERE = "there";
    private static final String ORIGINAL = "a";
    private static final String COPY = "b";
    private static final String SUCCESSOR = "c";
    private static final String NEW = "d";

    private Backups store;

    @BeforeEach
    void open(@TempDir Path directory) {
        store = new Backups(
                new Binder(new MapConfigurationPropertySource(Map.of("backup.directory", directory.toString())))
                        .bindOrCreate("backup", BackupProperties.class),
                null);
    }

    @Test
    void aClusterMeansItsOwnBackupThoughItsCopyHasANewerOne() {
        BackupName own = backUp("real", ORIGINAL, HERE, 1);
        BackupName copied = backUp("real", COPY, THERE, 2);

        assertThat(latest(ORIGINAL, HERE).among(all())).contains(own);
        assertThat(latest(COPY, THERE).among(all())).contains(copied);
    }

    @Test
    void aNewClusterMustChooseBetweenSeriesThatRanSideBySide() {
        backUp("real", COPY, THERE, 1);
        BackupName original = backUp("real", ORIGINAL, HERE, 2);
        BackupName copied = backUp("real", COPY, THERE, 3);

        assertThatThrownBy(() -> latest(NEW, "a third").among(all()))
                .isInstanceOf(InvalidBackupException.class)
                .hasMessageContainingAll("copy", original.toString(), copied.toString());
    }

    @Test
    void aLaterSeriesOfAnotherManagementClusterIsTheLatestOnlyOutsideTheOneThatItLeft() {
        BackupName original = backUp("real", ORIGINAL, HERE, 1);
        BackupName moved = backUp("real", COPY, THERE, 2);

        assertThat(latest(NEW, THERE).among(all())).contains(moved);
        assertThatThrownBy(() -> latest(NEW, HERE).among(all()))
                .hasMessageContainingAll(original.toString(), moved.toString());
    }

    @Test
    void aClusterThatWasRestoredBeforeComesBackAsItLastWas() {
        backUp("real", ORIGINAL, HERE, 1);
        BackupName last = backUp("real", SUCCESSOR, HERE, 2);

        assertThat(latest(NEW, HERE).among(all())).contains(last);
    }

    @Test
    void theKeysAreThoseOfTheSeriesAndOfItsSuccessorsAndNeverACopys() {
        backUp("real", ORIGINAL, HERE, 1);
        store.saveKeys(CLUSTER, ORIGINAL, manifest("real", HERE, 2), () -> {});
        store.saveKeys(CLUSTER, SUCCESSOR, manifest("real", HERE, 3), () -> {});
        backUp("real", COPY, THERE, 4);
        store.saveKeys(CLUSTER, COPY, manifest("real", THERE, 5), () -> {});
        Catalog catalog = store.catalog(CLUSTER);

        Lineage onward = catalog.onwardFrom(ORIGINAL, all().get(0), HERE);

        assertThat(catalog.manifestsOf(onward).map(BackupManifest::takenAt)).containsExactly(day(3), day(2), day(1));
        assertThat(onward.newest().origin().managementUid()).isEqualTo(HERE);
    }

    @Test
    void anEmptySuccessorThatRunsIsNotRestoredButRecoversItsQuorum() {
        BackupName real = backUp("real", ORIGINAL, HERE, 1);
        BackupName empty = backUp("empty", SUCCESSOR, HERE, 2);

        assertThatThrownBy(() -> latest(SUCCESSOR, HERE).among(all()))
                .hasMessageContainingAll("2 different clusters", real.toString(), empty.toString(), "delete this one");
        assertThat(latest(SUCCESSOR, HERE).of(only("empty"))).contains(empty);
    }

    @Test
    void anEarlierNamespacesBackupsCountAndAreNotNamed() {
        BackupName real = backUp("real", ORIGINAL, HERE, 1);
        BackupName empty = backUp("empty", SUCCESSOR, HERE, 2);

        assertThatThrownBy(() -> latest(NEW, HERE).among(only("empty")))
                .hasMessageContainingAll(empty.toString(), "administrator")
                .hasMessageNotContaining(real.toString());
    }

    private Latest latest(String series, String management) {
        return new Latest(store.catalog(CLUSTER), Optional.of(series), management);
    }

    private List<Lineage> all() {
        return store.catalog(CLUSTER).lineages();
    }

    private List<Lineage> only(String identity) {
        return all().stream()
                .filter(lineage -> lineage.identity().equals(identity))
                .toList();
    }

    private BackupName backUp(String identity, String series, String management, int day) {
        BackupName name = new BackupName(day(day), series, false);
        store.take(CLUSTER, name, manifest(identity, management, day), () -> {}, entries -> {});
        return name;
    }

    private static BackupManifest manifest(String identity, String management, int day) {
        Origin origin = new Origin(
                Origin.FORMAT_VERSION, management, "", "", Origin.NO_ADDRESS, Map.of(), List.of(), List.of());
        return new BackupManifest(identity, day(day), "", List.of(), 1, Map.of(), origin);
    }

    private static Instant day(int number) {
        return Instant.parse("2030-01-01T00:00:00Z").plus(Duration.ofDays(number));
    }
}
