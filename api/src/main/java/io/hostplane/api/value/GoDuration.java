package io.hostplane.api.value;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Go reads a duration in any units, and writes it in its own: {@code 300s} as {@code 5m0s}. */
public final class GoDuration {
    private static final Pattern PART =
            Pattern.compile("\\G(\\d{1,19}(?:\\.\\d{0,19})?|\\.\\d{1,19})(ns|[uµμ]s|ms|s|m|h)");
    private static final Map<String, Long> NANOSECONDS = Map.of(
            "ns",
            1L,
            "us",
            1_000L,
            "µs",
            1_000L,
            "μs",
            1_000L,
            "ms",
            1_000_000L,
            "s",
            1_000_000_000L,
            "m",
            60_000_000_000L,
            "h",
            3_600_000_000_000L);

    private GoDuration() {}

    /** Empty for text that Go refuses. */
    public static Optional<Duration> parse(String text) {
        String unsigned = text.replaceFirst("^[-+]", "");
        Matcher part = PART.matcher(unsigned);
        BigInteger total = BigInteger.ZERO;
        int read = 0;
        while (part.find()) {
            total = total.add(new BigDecimal(part.group(1))
                    .multiply(BigDecimal.valueOf(requireNonNull(NANOSECONDS.get(part.group(2)))))
                    .toBigInteger());
            read = part.end();
        }
        boolean whole = unsigned.equals("0") || (read > 0 && read == unsigned.length());
        return whole && total.bitLength() < Long.SIZE
                ? Optional.of(Duration.ofNanos(text.startsWith("-") ? -total.longValue() : total.longValue()))
                : Optional.empty();
    }

    /** Returns the text itself if it is no duration, as no Go program will have read it then. */
    public static String reprint(String text) {
        return parse(text)
                .map(time -> time.isZero() ? "0s" : (time.isNegative() ? "-" : "") + print(time.abs()))
                .orElse(text);
    }

    private static String print(Duration time) {
        long nanoseconds = time.toNanos();
        if (time.toSeconds() == 0) {
            int step = (Long.toString(nanoseconds).length() - 1) / 3;
            return decimal(nanoseconds, 3 * step) + List.of("ns", "µs", "ms").get(step);
        }
        return (time.toHours() > 0 ? time.toHours() + "h" : "")
                + (time.toMinutes() > 0 ? time.toMinutesPart() + "m" : "")
                + decimal(time.minusMinutes(time.toMinutes()).toNanos(), 9) + "s";
    }

    private static String decimal(long digits, int scale) {
        return BigDecimal.valueOf(digits, scale).stripTrailingZeros().toPlainString();
    }
}
