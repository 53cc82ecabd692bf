package io.hostplane.local.programs;

import io.hostplane.api.value.KubernetesVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The user's cache directory, which holds the programs as {@code programs/v1.34.3/kube-apiserver}. */
public record UserCache(Path directory) {
    /** The version of the local management cluster, and the default of clusters that run as processes: conda-forge has no later one. */
    public static final KubernetesVersion DEFAULT_VERSION = new KubernetesVersion(1, 34, 3);

    public UserCache {
        directory = directory.toAbsolutePath().normalize();
    }

    /** {@code $HOSTPLANE_CACHE}, else {@code hostplane} in {@code $XDG_CACHE_HOME} or {@code ~/.cache}. */
    public static UserCache of(Map<String, String> environment) {
        Function<String, Optional<Path>> variable = name -> Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
        Path home = variable.apply("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
        return new UserCache(variable.apply("HOSTPLANE_CACHE")
                .orElseGet(() -> variable.apply("XDG_CACHE_HOME")
                        .orElse(home.resolve(".cache"))
                        .resolve("hostplane")));
    }

    /** Where a version's programs are, or would be. */
    public Path programs(KubernetesVersion version) {
        return directory.resolve("programs").resolve(version.toString());
    }

    public boolean isInstalled(KubernetesVersion version) {
        return Stream.of(Program.values()).allMatch(program -> Files.isExecutable(program.in(programs(version))));
    }
}
