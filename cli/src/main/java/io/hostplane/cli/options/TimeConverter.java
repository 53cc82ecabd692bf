package io.hostplane.cli.options;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads a time such as 90m, 12h or 30d. */
public final class TimeConverter implements CommandLine.ITypeConverter<Duration> {
    private static final Duration LONGEST = Duration.ofDays(366);
    private static final Pattern TIME = Pattern.compile("(?i)(\\d{1,9}d)?((\\d{1,9}h)?(\\d{1,9}m)?(\\d{1,9}s)?)");

    @Override
    public Duration convert(String text) {
        Matcher parts = TIME.matcher(text.replaceAll("\\s", ""));
        Duration time = parts.matches()
                ? Duration.parse("P" + requireNonNullElse(parts.group(1), "0d")
                        + (parts.group(2).isEmpty() ? "" : "T" + parts.group(2)))
                : Duration.ZERO;
        if (time.isZero() || time.compareTo(LONGEST) > 0) {
            throw new CommandLine.TypeConversionException(
                    "'%s' is no time from 1s to %dd, such as 90m, 12h or 30d.".formatted(text, LONGEST.toDays()));
        }
        return time;
    }
}
