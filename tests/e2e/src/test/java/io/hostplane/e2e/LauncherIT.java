package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher's checks, on a copy that has nothing built and a PATH that has only what the test puts there. */
class LauncherIT {
    @TempDir
    Path machine;

    @BeforeEach
    void furnish() throws IOException {
        Files.copy(
                Path.of(LocalHostplane.launcher()), machine.resolve("hostplane"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createFile(machine.resolve("pom.xml"));
        for (String tool : List.of("dirname", "readlink", "setsid", "mkdir", "sed")) {
            Files.createSymbolicLink(machine.resolve(tool), Command.find(tool));
        }
        system("Linux");
    }

    @ParameterizedTest
    @CsvSource({"Darwin, Linux virtual machine", "MINGW64_NT-10.0, WSL 2"})
    void aSystemWithoutAnApiServerIsToldWhatToDoInstead(String system, String advice) throws IOException {
        system(system);

        assertThat(up()).contains("no kube-apiserver", "docker compose up", advice);
    }

    @Test
    void eachMissingToolIsNamedBeforeBuilding() throws IOException {
        assertThat(up()).contains("There is no 'java'", "Install a JDK");
        script("java", "");
        assertThat(up()).contains("There is no 'javac'");
        script("javac", "echo javac 11.0.2");
        assertThat(up()).contains("too old", "17 or later");
        script("javac", "echo javac 21.0.1");
        assertThat(up()).contains("There is no 'mvn'").doesNotContain("Building");
    }

    @Test
    void aCopyOfTheLauncherAloneSaysWhatIsWrong() throws IOException {
        Files.delete(machine.resolve("pom.xml"));
        script("java", "");

        assertThat(up()).contains("neither a checkout nor an unpacked distribution", "link to it");
    }

    private String up() {
        return Command.run(
                        Map.of("PATH", machine.toString(), "JAVA_HOME", ""),
                        "",
                        List.of(machine.resolve("hostplane").toString(), "up"))
                .failed();
    }

    private void system(String name) throws IOException {
        script("uname", "[ \"$1\" = -s ] && echo " + name + " || echo x86_64");
    }

    private void script(String name, String body) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(machine.resolve(name), "#!/bin/sh\n" + body + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }
}
