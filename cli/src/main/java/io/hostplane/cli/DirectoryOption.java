package io.hostplane.cli;

import io.hostplane.local.installation.Installation;
import io.hostplane.text.Shell;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that says which installation is meant. */
final class DirectoryOption {
    static final Path DEFAULT = Path.of(".hostplane");

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "The installation keeps its data in this directory. Default: .hostplane")
    private Path directory = DEFAULT;

    Installation installation() {
        return new Installation(directory);
    }

    /** Returns a path within the directory, as the user would type it in a shell. */
    String typed(String file) {
        return Shell.quoted(directory.resolve(file).toString());
    }

    /** Returns this option as the user would repeat it, with a leading space, or an empty string for the default. */
    String repeated() {
        return directory.equals(DEFAULT) ? "" : " --dir " + Shell.quoted(directory.toString());
    }
}
