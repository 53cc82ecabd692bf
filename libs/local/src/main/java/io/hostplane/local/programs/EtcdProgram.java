package io.hostplane.local.programs;

import io.hostplane.api.value.EtcdVersion;
import io.hostplane.local.files.LogFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Asks an etcd program for its version, which depends on where it was installed from. */
public final class EtcdProgram {
    private static final String LABEL = "etcd Version:";

    private EtcdProgram() {}

    /** Empty if the file is missing, or is no etcd 3. */
    public static Optional<EtcdVersion> version(Path program) {
        try {
            LogFile output = new LogFile(Files.createTempFile("etcd-version-", ".txt"));
            try {
                return Commands.succeeds(List.of(program.toString(), "--version"), output, Duration.ofSeconds(20))
                        ? output.tail(10).stream()
                                .filter(line -> line.startsWith(LABEL))
                                .findFirst()
                                .flatMap(line -> EtcdVersion.parse(line.substring(LABEL.length())))
                        : Optional.empty();
            } finally {
                Files.delete(output.path());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
