package io.hostplane.controlplane.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.util.ConcurrentLruCache;

/**
 * Asks a program whether it knows its flags and feature gates, before its one replica is stopped for them. Each program
 * reads both before it answers {@code --version}, and then does nothing else.
 */
final class Rehearsals {
    private static final int REMEMBERED = 64;
    private static final int LIMIT_SECONDS = 20;

    private final ConcurrentLruCache<List<String>, Optional<String>> verdicts =
            new ConcurrentLruCache<>(REMEMBERED, Rehearsals::rehearse);

    /** The program's complaint, if it has one. */
    Optional<String> complaint(List<String> command) {
        return verdicts.get(command);
    }

    private static Optional<String> rehearse(List<String> command) {
        List<String> asking = new ArrayList<>(command);
        asking.add("--version");
        try {
            Path output = Files.createTempFile("hostplane-rehearsal-", "");
            try {
                return succeeds(asking, output)
                        ? Optional.empty()
                        : Optional.of(cause(new String(Files.readAllBytes(output), UTF_8)));
            } finally {
                Files.delete(output);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static boolean succeeds(List<String> command, Path output) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().clear();
        Process process = builder.start();
        try {
            if (!process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException(command.get(0) + " does not answer --version");
            }
            return process.exitValue() == 0;
        } finally {
            process.destroyForcibly();
        }
    }

    /** Kubernetes' programs end with the cause, after any help text. etcd begins with it. */
    private static String cause(String output) {
        List<String> lines = output.lines().filter(line -> !line.isBlank()).toList();
        return lines.stream()
                .filter(line -> line.startsWith("Error: ") || line.contains("\"command failed\""))
                .findFirst()
                .or(() -> lines.stream().findFirst())
                .map(line ->
                        line.replaceFirst("^Error: ", "").replaceFirst("^.*\"command failed\" err=\"(.*)\"$", "$1"))
                .orElse("it gives no reason");
    }
}
