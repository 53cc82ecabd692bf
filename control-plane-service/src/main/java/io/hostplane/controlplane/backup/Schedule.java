package io.hostplane.controlplane.backup;

import io.hostplane.common.Checks;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Optional;
import org.springframework.scheduling.support.CronExpression;

/** When backups are due. */
public record Schedule(CronExpression cron) {

    /** Empty for none, or "off". Throws {@link IllegalArgumentException}, which names the origin. */
    public static Optional<Schedule> of(String given, String origin) {
        String text = given.strip().replaceAll("\\s+", " ");
        if (text.isEmpty() || text.equalsIgnoreCase("off")) {
            return Optional.empty();
        }
        String withSeconds = text.startsWith("@") ? text.toLowerCase(Locale.ROOT) : "0 " + text;
        Checks.require(
                text.length() <= 200
                        && CronExpression.isValidExpression(withSeconds)
                        && CronExpression.parse(withSeconds).next(Instant.EPOCH.atZone(ZoneOffset.UTC)) != null,
                "%s holds '%.200s'. Write cron's five fields, such as '0 3 * * *', or @daily, or off."
                        .formatted(origin, text));
        return Optional.of(new Schedule(CronExpression.parse(withSeconds)));
    }

    public Instant firstAfter(Instant time) {
        ZonedDateTime next = cron.next(time.atZone(ZoneOffset.UTC));
        return next == null ? Instant.MAX : next.toInstant();
    }
}
