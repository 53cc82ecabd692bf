package io.hostplane.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** Asks before something that cannot be taken back. */
public final class Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Don't ask.")
    private boolean given;

    /** Throws a {@link LocalException} that begins with {@code otherwise}, unless the user types the cluster's name. */
    public void require(Unstructured cluster, Supplier<String> warning, String otherwise) {
        require(cluster.name(), warning, otherwise);
    }

    /** For a cluster that does not exist yet. */
    public void require(String name, Supplier<String> warning, String otherwise) {
        if (given) {
            return;
        }
        System.err.printf("%s%nType its name to go on: ", warning.get());
        String answer;
        try {
            answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (answer == null || !answer.strip().equalsIgnoreCase(name)) {
            throw new LocalException(otherwise + " In a script, give --yes.");
        }
    }
}
