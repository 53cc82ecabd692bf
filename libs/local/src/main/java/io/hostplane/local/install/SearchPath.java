package io.hostplane.local.install;

import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.local.files.LogFile;
import io.hostplane.local.programs.Commands;
import io.hostplane.local.programs.EtcdProgram;
import io.hostplane.local.programs.Program;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The programs that this machine already has, in {@code $HOSTPLANE_BIN} or on the PATH. */
final class SearchPath implements ProgramSource {
    private static final int OLDEST_ETCD_MINOR = 4;

    private final List<Path> directories;

    SearchPath(Map<String, String> environment) {
        this.directories = Stream.of("HOSTPLANE_BIN", "PATH")
                .flatMap(name -> Stream.of(environment.getOrDefault(name, "").split(File.pathSeparator)))
                .filter(entry -> !entry.isBlank())
                .map(Path::of)
                .toList();
    }

    @Override
    public String description() {
        return "HOSTPLANE_BIN or PATH";
    }

    @Override
    public Map<Program, Path> fetch(KubernetesVersion version, Set<Program> wanted, Path scratch) {
        Map<Program, Path> found = new EnumMap<>(Program.class);
        for (Program program : wanted) {
            find(program.fileName())
                    .filter(file -> fits(program, file, version, scratch))
                    .findFirst()
                    .ifPresent(file -> found.put(program, file));
        }
        return found;
    }

    Stream<Path> find(String name) {
        return directories.stream()
                .map(directory -> directory.resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
    }

    private static boolean fits(Program program, Path file, KubernetesVersion version, Path scratch) {
        if (program == Program.ETCD) {
            return EtcdProgram.version(file)
                    .filter(etcd -> etcd.minor() >= OLDEST_ETCD_MINOR)
                    .isPresent();
        }
        List<String> command = program == Program.KUBECTL
                ? List.of(file.toString(), "version", "--client")
                : List.of(file.toString(), "--version");
        LogFile output = new LogFile(scratch.resolve("version.txt"));
        if (!Commands.succeeds(command, output, Duration.ofSeconds(20))) {
            return false;
        }
        List<String> lines = output.tail(10);
        return lines.contains("Kubernetes " + version) || lines.contains("Client Version: " + version);
    }
}
