package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.cli.Hostplane;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The archive, as its user has it: in a path with spaces, behind a link on the PATH, and with no Maven. */
final class Archive {
    static final String VERSION = Hostplane.class.getPackage().getImplementationVersion();

    private final Path unpacked;
    private final Map<String, String> environment;

    /** Its commands run in the installation's parent, so they need no {@code --dir}. */
    Archive(Path machine, LocalHostplane installation) throws IOException {
        Path archive = Workspace.checkout().resolve("packaging/distribution/target/hostplane-" + VERSION + ".tar.gz");
        Path programs = Files.createDirectory(machine.resolve("my programs"));
        Command.run(Map.of(), "", List.of("tar", "-xzf", archive.toString(), "-C", programs.toString()))
                .succeeded();
        unpacked = programs.resolve("hostplane-" + VERSION);
        assertThat(PrivateFiles.list(programs)).containsExactly(unpacked);

        Path bin = Files.createDirectory(machine.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("hostplane"), bin.relativize(unpacked.resolve("hostplane")));
        for (String tool : List.of("dirname", "readlink", "setsid", "sh", "uname")) {
            Files.createSymbolicLink(bin.resolve(tool), Command.find(tool));
        }
        environment = new HashMap<>(installation.environment());
        environment.putAll(Map.of(
                "PATH", bin.toString(),
                "JAVA_HOME", System.getProperty("java.home"),
                "KUBECACHEDIR", machine.resolve("kubectl").toString(),
                "WORK",
                        Files.createDirectories(installation.directory().getParent())
                                .toString()));
    }

    Command hostplane(String... arguments) {
        return shell("hostplane \"$@\"", arguments);
    }

    Command shell(String line, String... arguments) {
        Stream<String> shell = Stream.of("/bin/sh", "-c", "cd \"$WORK\" && " + line, "sh");
        return Command.run(
                environment, "", Stream.concat(shell, Stream.of(arguments)).toList());
    }

    List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(unpacked)) {
            return files.map(unpacked::relativize).sorted().toList();
        }
    }
}
