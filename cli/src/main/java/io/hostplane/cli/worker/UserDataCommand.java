package io.hostplane.cli.worker;

import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.UserData;
import io.hostplane.cli.client.TimeConverter;
import io.hostplane.local.LocalException;
import io.hostplane.pki.AuthorityRotation;
import io.hostplane.pki.Pem;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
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

    @Mixin
    private PoolOptions options = new PoolOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatConverter.class,
            description = "ignition (the default), or cloud-init for a host without Ignition.")
    private @Nullable Format format;

    @Option(
            names = "--rejoin",
            description =
                    "Print a script that makes a running node join anew with the cluster's present CAs, and restarts its containers. Pipe it into 'ssh NODE sudo sh'.")
    private boolean rejoin;

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description =
                    "Make a token that lasts this long, such as 12h or 30d, and always opens the pool's present payload. Without it, the data works for at least 5 hours.")
    private @Nullable Duration lifetime;

    @Override
    public void run() {
        if (rejoin && format != null) {
            throw new LocalException("--rejoin prints a shell script, and takes no --format. Leave one of them out.");
        }
        options.withPool(pool -> {
            if (rejoin) {
                pool.requireKubernetes("--rejoin");
            }
            if (format == Format.CLOUD_INIT) {
                pool.requireKubernetes("--format cloud-init");
            }
            String stored = pool.userData();
            if (!rejoin && format != Format.CLOUD_INIT && lifetime == null) {
                System.out.println(stored);
                return;
            }
            UserData data = Pool.readable(() -> UserData.read(stored));
            if (lifetime != null) {
                pool.requireKubernetes("--ttl");
                Instant until = Instant.now().plus(lifetime).truncatedTo(ChronoUnit.SECONDS);
                requireTrusted(data.endpoint(), until);
                data = data.withToken(pool.grant(until));
                System.err.println("This works until " + until + ".");
            }
            if (rejoin) {
                System.out.print(data.rejoin());
            } else {
                System.out.println(format == Format.CLOUD_INIT ? data.cloudInit() : data.ignition());
            }
        });
    }

    private static void requireTrusted(IgnitionEndpoint endpoint, Instant until) {
        Instant end = new AuthorityRotation(IgnitionEndpoint.FLEET_AUTHORITY)
                .trustedUntil(Pem.readCertificates(endpoint.authority()));
        if (end.isBefore(until)) {
            throw new LocalException(
                    "The Ignition CA that this user data pins works only until %s. Give a --ttl that ends before then."
                            .formatted(end.truncatedTo(ChronoUnit.SECONDS)));
        }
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
}
