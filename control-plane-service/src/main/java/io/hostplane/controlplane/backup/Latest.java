package io.hostplane.controlplane.backup;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What {@code latest} means to a cluster. Where it could mean several, a wrong guess would look like a success, so the methods throw
 * {@link InvalidBackupException}, whose message is then a whole sentence. They block.
 *
 * @param ownSeries empty for a cluster that does not exist
 * @param management see {@link Origin#managementUid}
 */
public record Latest(Catalog catalog, Optional<String> ownSeries, String management) {
    /** Considers every cluster that has had this name, since the present one may be an empty successor. Messages name only the open lineages' backups. */
    public Optional<BackupName> among(List<Lineage> open) {
        List<BackupName> newest =
                open.stream().flatMap(lineage -> lineage.latest().stream()).toList();
        long clusters = catalog.lineages().stream()
                .filter(lineage -> lineage.latest().isPresent())
                .count();
        if (clusters > 1 && !newest.isEmpty()) {
            Stream<BackupName> named = open.stream().flatMap(lineage -> own(lineage).or(lineage::latest).stream());
            throw new InvalidBackupException(
                    "%d different clusters have had this name, so 'latest' could mean any. Name the backup. The newest of each that is open to you: %s.%s%s"
                            .formatted(
                                    clusters,
                                    listed(named),
                                    newest.size() > 1 && ownSeries.isPresent()
                                            ? " To restore another cluster's, delete this one and create it with that backup."
                                            : "",
                                    clusters > newest.size()
                                            ? " For those of an earlier namespace of this name, have an administrator run 'hostplane restore' while no cluster has the name."
                                            : ""));
        }
        return of(open);
    }

    /** Returns the newest backup of these lineages, whatever other clusters have had the name. */
    public Optional<BackupName> of(List<Lineage> lineages) {
        // A newer backup that is unreadable may be this cluster's too. Report it, and do not choose an older one.
        Stream<BackupName> unreadable = catalog.backups().stream()
                .filter(name ->
                        !name.replaced() && catalog.newestOf(name.series()).isEmpty());
        return own(catalog.backups())
                .or(() -> Stream.concat(lineages.stream().flatMap(lineage -> undisputed(lineage).stream()), unreadable)
                        .max(Comparator.comparing(BackupName::time)));
    }

    private Optional<BackupName> own(Lineage lineage) {
        return own(lineage.backups());
    }

    private Optional<BackupName> own(List<BackupName> backups) {
        return backups.stream()
                .filter(name -> ownSeries.filter(name::isOf).isPresent())
                .reduce((earlier, later) -> later);
    }

    private Optional<BackupName> undisputed(Lineage lineage) {
        List<Series> all = catalog.seriesOf(lineage).stream()
                .filter(series -> series.latest().isPresent())
                .sorted(Comparator.comparing(
                        series -> series.latest().orElseThrow().time()))
                .toList();
        List<BackupName> rivals = all.stream()
                .filter(series -> !series.isContinuedBy(all.get(all.size() - 1), management))
                .flatMap(series -> series.latest().stream())
                .toList();
        if (rivals.size() > 1) {
            throw new InvalidBackupException(
                    "This cluster has also run as a copy, or in another management cluster, so 'latest' could mean the data of either. Name the backup. The newest of each: %s."
                            .formatted(listed(rivals.stream())));
        }
        return lineage.latest();
    }

    private static String listed(Stream<BackupName> names) {
        return names.map(BackupName::toString).sorted().collect(joining(", "));
    }
}
