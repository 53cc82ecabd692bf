package io.hostplane.cli.worker;

import io.hostplane.cli.options.TimeConverter;
import io.hostplane.client.ClientException;
import io.hostplane.client.worker.UserDataRequest;
import io.hostplane.client.worker.UserDataRequest.Format;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "user-data",
        description = {
            "Prints the user data with which a machine boots to join a node pool.",
            "The user data contains a token, so keep it secret."
        },
        footer = {
            "  hostplane user-data workers > worker.ign",
            "  hostplane user-data workers --format cloud-init --ttl 30d"
        })
public final class UserDataCommand implements Runnable {

    @Mixin
    private PoolOptions options = new PoolOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatConverter.class,
            description =
                    "Print the user data as 'ignition', or as 'cloud-init' for a host without Ignition. Default: ignition")
    private @Nullable Format format;

    @Option(
            names = "--rejoin",
            description =
                    "Print a script that makes a running node join again with the cluster's current CAs. The script restarts the node's containers. Pipe it into 'ssh NODE sudo sh'.")
    private boolean rejoin;

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description =
                    "Create a token that lasts this long, such as 12h or 30d. The token always fetches the pool's current boot configuration. Without this option, the user data works for at least 5 hours.")
    private @Nullable Duration lifetime;

    @Override
    public void run() {
        if (rejoin && format != null) {
            throw new ClientException("--rejoin prints a shell script, and takes no --format. Leave one of them out.");
        }
        UserDataRequest request = new UserDataRequest(
                rejoin ? Format.REJOIN_SCRIPT : Objects.requireNonNullElse(format, Format.IGNITION), lifetime);
        options.withPool(pool -> {
            String text = request.run(pool, until -> System.err.println("This works until " + until + "."));
            if (rejoin) {
                System.out.print(text);
            } else {
                System.out.println(text);
            }
        });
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
