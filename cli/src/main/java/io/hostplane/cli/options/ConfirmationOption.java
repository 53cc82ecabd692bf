package io.hostplane.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.client.ClientException;
import io.hostplane.client.Confirmation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** Asks on the terminal before a change that cannot be undone, unless the user has passed {@code --yes}. */
public final class ConfirmationOption implements Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask for confirmation.")
    private boolean given;

    /** The user agrees by typing the name of the cluster. */
    @Override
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
            throw new ClientException(otherwise + " In a script, give --yes.");
        }
    }
}
