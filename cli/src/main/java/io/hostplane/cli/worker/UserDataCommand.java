package io.hostplane.cli.worker;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.worker.UserData;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hostplane user-data}. */
@Command(
        name = "user-data",
        description = "Prints what a machine is given at boot to join a pool. It holds a token, so keep it secret.")
public final class UserDataCommand implements Runnable {
    private static final Duration LONGEST = Duration.ofDays(366);

    @Mixin
    private PoolOptions options = new PoolOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatConverter.class,
            description = "ignition (the default), or cloud-init for a host without Ignition.")
    private Format format = Format.IGNITION;

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description =
                    "Make a token that lasts this long, such as 12h or 30d, and always opens the pool's present payload. Without it, the data works for at least 5 hours.")
    private @Nullable Duration lifetime;

    @Override
    public void run() {
        options.withPool(pool -> {
            if (format == Format.CLOUD_INIT) {
                pool.requireKubernetes("--format cloud-init");
            }
            String stored = pool.userData();
            if (format == Format.IGNITION && lifetime == null) {
                System.out.println(stored);
                return;
            }
            UserData data = Pool.readable(() -> UserData.read(stored));
            if (lifetime != null) {
                pool.requireKubernetes("--ttl");
                Instant until = Instant.now().plus(lifetime).truncatedTo(ChronoUnit.SECONDS);
                data = data.withToken(pool.grant(until));
                System.err.println("This works until " + until + ".");
            }
            System.out.println(format == Format.IGNITION ? data.ignition() : data.cloudInit());
        });
    }

    enum Format {
        IGNITION,
        CLOUD_INIT
    }

    static final class FormatConverter implements CommandLine.ITypeConverter<Format> {
        @Override
        public Format convert(String text) {
            return switch (text.strip().toLowerCase(Locale.ROOT)) {
                case "ignition" -> Format.IGNITION;
                case "cloud-init" -> Format.CLOUD_INIT;
                default ->
                    throw new CommandLine.TypeConversionException(
                            "'%s' is neither ignition nor cloud-init.".formatted(text));
            };
        }
    }

    static final class TimeConverter implements CommandLine.ITypeConverter<Duration> {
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
}
