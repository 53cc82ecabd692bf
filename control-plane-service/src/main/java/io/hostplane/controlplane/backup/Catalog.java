package io.hostplane.controlplane.backup;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.hostplane.api.Operation;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the store held under one cluster's name when it was listed. Methods that give manifests or lineages block. */
public final class Catalog {
    private final Backups store;
    private final String cluster;
    private final List<String> objects;
    private final List<BackupName> backups;
    private final Map<String, Optional<BackupManifest>> newestBySeries = new HashMap<>();

    Catalog(Backups store, String cluster, List<String> objects) {
        this.store = store;
        this.cluster = cluster;
        this.objects = objects;
        this.backups = objects.stream()
                .flatMap(name -> BackupName.parse(name).stream())
                .toList();
    }

    /** Returns the backups, the oldest first. */
    public List<BackupName> backups() {
        return backups;
    }

    public boolean hasKeysOf(String series) {
        return objects.contains(Backups.KEYS + series);
    }

    /** Returns the lineages. A series of which no manifest can be read is in none. */
    public List<Lineage> lineages() {
        Map<String, List<String>> seriesByIdentity = series().stream()
                .filter(series -> newestOf(series).isPresent())
                .collect(groupingBy(series -> newestOf(series).orElseThrow().identity(), TreeMap::new, toList()));
        return seriesByIdentity.entrySet().stream()
                .map(entry -> new Lineage(
                        entry.getKey(),
                        backups.stream()
                                .filter(name -> entry.getValue().contains(name.series()))
                                .toList(),
                        entry.getValue().stream()
                                .flatMap(series -> newestOf(series).stream())
                                .toList(),
                        entry.getValue().stream()
                                .flatMap(this::grantsOf)
                                .map(Grant::namespaceUid)
                                .collect(toSet())))
                .toList();
    }

    /**
     * Narrows a lineage to one series and those that took its place. Copies that ran beside it are left out, since they have keys and an
     * address of their own.
     *
     * @param management see {@link Origin#managementUid}
     */
    public Lineage onwardFrom(String series, Lineage lineage, String management) {
        List<Series> all = seriesOf(lineage);
        List<Series> onward = all.stream()
                .filter(first -> first.name().equals(series))
                .flatMap(first ->
                        all.stream().filter(other -> other.equals(first) || first.isContinuedBy(other, management)))
                .toList();
        return new Lineage(
                lineage.identity(),
                lineage.backups().stream()
                        .filter(backup ->
                                onward.stream().anyMatch(it -> it.name().equals(backup.series())))
                        .toList(),
                onward.stream().map(Series::newest).toList(),
                lineage.grantedTo());
    }

    /** A lineage's saved keys and its backups, the newest first. A backup is read only once the stream gets to it. */
    public Stream<BackupManifest> manifestsOf(Lineage lineage) {
        Stream<BackupManifest> keys = seriesOf(lineage).stream()
                .flatMap(series -> manifest(Backups.KEYS + series.name()).stream())
                .filter(manifest -> manifest.identity().equals(lineage.identity()));
        Stream<Map.Entry<Instant, Supplier<Optional<BackupManifest>>>> all = Stream.concat(
                keys.map(manifest -> Map.entry(manifest.takenAt(), () -> Optional.of(manifest))),
                lineage.backups().stream().map(name -> Map.entry(name.time(), () -> manifest(name.toString()))));
        return all.sorted(Map.Entry.comparingByKey(Comparator.reverseOrder())).toList().stream()
                .flatMap(entry -> entry.getValue().get().stream());
    }

    /**
     * Returns the backup that a user means. Throws {@link InvalidBackupException}, whose message is then a whole sentence.
     *
     * @param asked a name, or {@link Operation#LATEST}
     * @param candidates the lineages whose backups a message may name
     */
    public BackupName choose(String asked, List<Lineage> candidates, Supplier<Optional<BackupName>> latest) {
        Optional<BackupName> chosen = asked.equalsIgnoreCase(Operation.LATEST)
                ? latest.get()
                : BackupName.parse(asked).filter(backups::contains);
        String newest = candidates.stream()
                .flatMap(lineage -> lineage.backups().stream())
                .map(BackupName::toString)
                .sorted(Comparator.reverseOrder())
                .limit(5)
                .collect(joining(", "));
        return chosen.orElseThrow(() -> new InvalidBackupException("%s holds no such backup of this cluster.%s"
                .formatted(store.url(cluster + "/"), newest.isEmpty() ? "" : " The newest there: " + newest + ".")));
    }

    /** Throws {@link InvalidBackupException}, whose message is then a whole sentence. */
    public BackupManifest read(BackupName name, Optional<Contents> contents) {
        try {
            return store.read(cluster, name.toString(), contents);
        } catch (InvalidBackupException e) {
            throw new InvalidBackupException("Backup %s %s.".formatted(name, e.getMessage()));
        }
    }

    /** Returns the manifest of the series' newest readable backup, or else that of its saved keys. */
    public Optional<BackupManifest> newestOf(String series) {
        return newestBySeries.computeIfAbsent(
                series,
                unused -> backups.stream()
                        .filter(name -> name.series().equals(series))
                        .map(BackupName::toString)
                        .sorted(Comparator.reverseOrder())
                        .toList()
                        .stream()
                        .flatMap(name -> manifest(name).stream())
                        .findFirst()
                        .or(() -> manifest(Backups.KEYS + series)));
    }

    /**
     * Whether another management cluster may still run a cluster of a lineage. A series that cannot be read may be such a one, under a
     * key that only the other has.
     *
     * @param management see {@link Origin#managementUid}
     */
    public boolean hasCopy(String ownSeries, Predicate<Lineage> isOwn, String management) {
        return series().stream()
                .filter(series -> !series.equals(ownSeries)
                        && objects.stream()
                                .noneMatch(
                                        name -> name.startsWith(DeletedClusters.MARK) && name.endsWith("-" + series)))
                .anyMatch(series -> newestOf(series)
                        .map(newest -> !newest.origin().managementUid().equals(management)
                                && lineages().stream()
                                        .filter(isOwn)
                                        .anyMatch(own -> own.manifests().contains(newest)))
                        .orElse(true));
    }

    /** Returns the series that have a backup or saved keys. */
    public Set<String> series() {
        return Stream.concat(
                        backups.stream().map(BackupName::series),
                        objects.stream()
                                .filter(name -> name.matches(Backups.KEYS + BackupName.SERIES))
                                .map(name -> name.substring(Backups.KEYS.length())))
                .collect(toCollection(TreeSet::new));
    }

    Stream<Grant> grantsOf(String series) {
        return objects.stream()
                .flatMap(name -> Grant.parse(name).stream())
                .filter(grant -> grant.series().equals(series));
    }

    List<String> objects() {
        return objects;
    }

    List<Series> seriesOf(Lineage lineage) {
        return series().stream()
                .flatMap(series -> newestOf(series)
                        .filter(lineage.manifests()::contains)
                        .map(newest -> new Series(
                                series,
                                backups.stream()
                                        .filter(name -> name.isOf(series))
                                        .toList(),
                                newest))
                        .stream())
                .toList();
    }

    private Optional<BackupManifest> manifest(String object) {
        try {
            return Optional.of(object)
                    .filter(objects::contains)
                    .map(name -> store.open(cluster + "/" + name, Optional.empty()));
        } catch (InvalidBackupException e) {
            return Optional.empty();
        }
    }
}
