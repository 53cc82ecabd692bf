package io.hostplane.local.install;

import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.local.LocalException;
import io.hostplane.local.files.LogFile;
import io.hostplane.local.programs.Commands;
import io.hostplane.local.programs.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fetches conda-forge's builds through micromamba, mamba or conda. */
final class CondaForge implements ProgramSource {
    private final Path tool;

    private CondaForge(Path tool) {
        this.tool = tool;
    }

    static Optional<CondaForge> on(SearchPath path) {
        return Stream.of("micromamba", "mamba", "conda")
                .flatMap(path::find)
                .findFirst()
                .map(CondaForge::new);
    }

    @Override
    public String description() {
        return "conda-forge, with " + tool.getFileName();
    }

    @Override
    public Map<Program, Path> fetch(KubernetesVersion version, Set<Program> wanted, Path scratch) {
        Path prefix = scratch.resolve("environment");
        List<String> command = new ArrayList<>(List.of(
                tool.toString(),
                "create",
                "--yes",
                "--quiet",
                "--prefix",
                prefix.toString(),
                "--override-channels",
                "--channel",
                "conda-forge"));
        wanted.stream().map(program -> packageOf(program, version)).distinct().forEach(command::add);
        LogFile output = new LogFile(scratch.resolve("conda.log"));
        if (!Commands.succeeds(command, output, Duration.ofMinutes(20))) {
            throw new LocalException(String.join("\n", output.tail(6)));
        }
        return wanted.stream()
                .collect(Collectors.toMap(program -> program, program -> program.in(prefix.resolve("bin"))));
    }

    private static String packageOf(Program program, KubernetesVersion version) {
        return switch (program) {
            case ETCD -> "etcd>=3.4";
            case KUBECTL -> "kubernetes-client==" + version.number();
            case API_SERVER, CONTROLLER_MANAGER, SCHEDULER -> "kubernetes-server==" + version.number();
        };
    }
}
