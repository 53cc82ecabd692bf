package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.Lengthy;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An {@code up} that does not succeed. Each test has a directory of its own. */
class FailedUpIT {
    private final LocalHostplane hostplane = new LocalHostplane();
    private final Path directory = hostplane.directory();

    @AfterEach
    void purge() {
        hostplane.close();
    }

    @Test
    @Lengthy
    void aFailureNamesThePartShowsItsLogAndLeavesNothingRunning() {
        String output = hostplane
                .up(LocalHostplane.TWO_SERVICES, "--set", "hostplane.processes.concurrent-starts=0")
                .failed();

        assertThat(output)
                .contains(
                        "control-plane-service did not start",
                        "logs/control-plane-service.log",
                        "concurrent-starts must be 1 or more");
        assertThat(LocalHostplane.processesIn(directory)).isEmpty();
    }

    @Test
    void soDoesAnInterrupt() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(hostplane.commandLine("up", LocalHostplane.TWO_SERVICES))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(hostplane.environment());
        Process up = builder.start();
        eventually(() -> assertThat(LocalHostplane.processesIn(directory)).hasSizeGreaterThan(1));

        up.destroy();

        assertThat(up.waitFor()).isNotZero();
        assertThat(LocalHostplane.processesIn(directory)).isEmpty();
    }

    @Test
    void somebodysOwnDirectoryIsNeitherUsedNorPurged() {
        Path file = PrivateFiles.write(directory.resolve("thesis.txt"), "precious");

        assertThat(hostplane.up().failed()).contains("neither an empty directory nor one of Hostplane's");
        hostplane.down("--purge").succeeded();

        assertThat(PrivateFiles.list(directory)).containsExactly(file);
    }

    @ParameterizedTest
    @CsvSource({
        "--set, hostplane.local.audit=yes, neither true nor false",
        "--set, server.port=1, up chooses this itself",
        "--set, hostplane.local.without=ignition, is not a list of services",
        "--set, hostplane.local.without=Control-Plane-Service, or add --no-demo",
        "--crds, /absent, /absent does not exist"
    })
    void aWrongOptionIsRefusedBeforeAnythingIsMade(String option, String value, String message) {
        assertThat(hostplane.up(option, value).failed()).contains(message);
        assertThat(directory).doesNotExist();
    }
}
