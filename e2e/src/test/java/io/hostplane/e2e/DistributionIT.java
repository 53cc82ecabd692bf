package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.cli.Hostplane;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.programs.UserCache;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, as its user has it: in a path with spaces, behind a link on the PATH, and with no Maven. */
class DistributionIT {
    private static final String VERSION = Hostplane.class.getPackage().getImplementationVersion();

    @TempDir
    Path machine;

    @Test
    void theArchiveBringsUpAGuestFromAnotherDirectory() throws IOException {
        Workspace.programs(UserCache.DEFAULT_VERSION);
        Path unpacked = unpackInto("my programs");
        List<Path> shipped = filesUnder(unpacked);
        assertThat(unpacked.resolve("charts/hostplane/Chart.yaml")).exists();
        Path bin = Files.createDirectory(machine.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("hostplane"), bin.relativize(unpacked.resolve("hostplane")));
        for (String tool : List.of("dirname", "readlink", "setsid", "sh", "uname")) {
            Files.createSymbolicLink(bin.resolve(tool), Command.find(tool));
        }
        Path installation = Files.createDirectory(machine.resolve("my work")).resolve(".hostplane");

        assertThat(shell("hostplane --version")).contains(VERSION);
        try {
            shell("hostplane up");
            assertThat(shell(".hostplane/bin/kubectl --kubeconfig .hostplane/demo.kubeconfig get namespaces"))
                    .contains("kube-system");
        } finally {
            shell("hostplane down --purge");
        }

        assertThat(installation).doesNotExist();
        assertThat(LocalHostplane.processesIn(installation)).isEmpty();
        assertThat(filesUnder(unpacked)).isEqualTo(shipped);
    }

    private Path unpackInto(String name) throws IOException {
        Path archive = Workspace.checkout().resolve("distribution/target/hostplane-" + VERSION + ".tar.gz");
        Path directory = Files.createDirectory(machine.resolve(name));
        Command.run(Map.of(), "", List.of("tar", "-xzf", archive.toString(), "-C", directory.toString()))
                .succeeded();
        assertThat(PrivateFiles.list(directory)).containsExactly(directory.resolve("hostplane-" + VERSION));
        return directory.resolve("hostplane-" + VERSION);
    }

    private String shell(String line) {
        return Command.run(
                        Map.of(
                                "PATH", machine.resolve("bin").toString(),
                                "JAVA_HOME", System.getProperty("java.home"),
                                "KUBECACHEDIR", machine.resolve("kubectl").toString(),
                                "WORK", machine.resolve("my work").toString()),
                        "",
                        List.of("/bin/sh", "-c", "cd \"$WORK\" && " + line))
                .succeeded();
    }

    private static List<Path> filesUnder(Path directory) throws IOException {
        try (var files = Files.walk(directory)) {
            return files.sorted().toList();
        }
    }
}
