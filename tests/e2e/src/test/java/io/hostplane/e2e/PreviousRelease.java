package io.hostplane.e2e;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.hostplane.testing.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The previous release's own command and services, built from this repository's history. */
record PreviousRelease(Path directory) {
    private static final int NOT_IN_HISTORY = 3;

    /** Skips the calling test without git or the release's commit. */
    static PreviousRelease build() {
        Command script = Command.run(
                Map.of(),
                "",
                List.of(Workspace.checkout().resolve(".ci/previous-release").toString()));
        assumeFalse(script.exitCode() == NOT_IN_HISTORY, script.output());
        return new PreviousRelease(Path.of(script.succeeded().strip()));
    }

    /** Runs its command on an installation. */
    Command run(LocalHostplane installation, String... arguments) {
        Map<String, String> variables = new HashMap<>(installation.environment());
        variables.put(
                "KUBECONFIG",
                installation.directory().resolve("management.kubeconfig").toString());
        return Command.run(
                variables,
                "",
                Stream.concat(Stream.of(directory.resolve("hostplane").toString()), Stream.of(arguments))
                        .toList());
    }
}
