package io.hostplane.local.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogLimitsTest {
    @Test
    void aLog(@TempDir Path directory) throws IOException {
        LogFile log = new LogFile(Files.write(directory.resolve("a.log"), new byte[16 << 20]));

        log.rotateIfLarge();
        assertThat(log.path()).hasSize(16 << 20);

        Files.write(log.path(), new byte[1], StandardOpenOption.APPEND);
        log.rotateIfLarge();
        assertThat(log.path()).isEmptyFile();
        assertThat(directory.resolve("a.log.1")).hasSize((16 << 20) + 1);
    }
}
