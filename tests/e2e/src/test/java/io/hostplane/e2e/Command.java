package io.hostplane.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.local.process.StartupDeadline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A finished command: its exit code, and all that it printed. */
public record Command(int exitCode, String output) {
    public static Command run(Map<String, String> environment, String input, List<String> command) {
        try {
            Path output = Files.createTempFile("hostplane-test-", ".out");
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
            builder.environment().putAll(environment);
            Process process = builder.start();
            try {
                try (OutputStream stdin = process.getOutputStream()) {
                    stdin.write(input.getBytes(UTF_8));
                }
                // up ends by itself when a part is stuck, and on a loaded machine it may take its whole timeout.
                long minutes = 5 + (command.contains("up") ? StartupDeadline.USUAL_TIMEOUT.toMinutes() : 0);
                assertThat(process.waitFor(minutes, TimeUnit.MINUTES))
                        .as("%s ends", command)
                        .isTrue();
                return new Command(process.exitValue(), Files.readString(output));
            } finally {
                process.destroy();
                Files.delete(output);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** One of the system's own programs. */
    static Path find(String program) {
        return Stream.of("/usr/bin", "/bin")
                .map(bin -> Path.of(bin, program))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
    }

    public String succeeded() {
        assertThat(exitCode).as(output).isZero();
        return output;
    }

    public String failed() {
        assertThat(exitCode).as(output).isEqualTo(1);
        return output;
    }
}
