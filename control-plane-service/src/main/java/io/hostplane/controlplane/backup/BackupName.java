package io.hostplane.controlplane.backup;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a backup. Names sort by their time.
 *
 * @param time the time of the data
 * @param series a random ID of each HostedCluster, so that its retention deletes no backup of a copy, or of another cluster of that name
 * @param replaced whether it holds the data that a restore replaced, which is never the latest backup
 */
public record BackupName(Instant time, String series, boolean replaced) {
    public static final String SERIES = "[0-9a-f]{1,32}";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss.SSS").withZone(ZoneOffset.UTC);
    private static final String REPLACED = "-replaced";
    private static final Pattern NAME =
            Pattern.compile("(\\d{8}-\\d{6}\\.\\d{3})-(%s)(%s)?".formatted(SERIES, REPLACED));

    public BackupName {
        time = time.truncatedTo(ChronoUnit.MILLIS);
    }

    public static Optional<BackupName> parse(String text) {
        try {
            return Optional.of(NAME.matcher(text))
                    .filter(Matcher::matches)
                    .map(name -> new BackupName(
                            TIME.parse(name.group(1), Instant::from), name.group(2), name.group(3) != null))
                    .filter(name -> name.toString().equals(text));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** Whether it is one of this series' regular backups. */
    public boolean isOf(String ofSeries) {
        return series.equals(ofSeries) && !replaced;
    }

    @Override
    public String toString() {
        return TIME.format(time) + "-" + series + (replaced ? REPLACED : "");
    }
}
