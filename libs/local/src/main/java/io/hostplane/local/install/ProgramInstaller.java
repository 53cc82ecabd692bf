package io.hostplane.local.install;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.local.LocalException;
import io.hostplane.local.files.LockFile;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.programs.Program;
import io.hostplane.local.programs.UserCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Installs a Kubernetes version into the cache, whole or not at all, from the first sources that have its programs. */
public final class ProgramInstaller {
    private final UserCache cache;
    private final List<ProgramSource> sources;

    ProgramInstaller(UserCache cache, List<ProgramSource> sources) {
        this.cache = cache;
        this.sources = sources;
    }

    /** Tries this machine's own programs, then conda-forge, then the upstream projects' downloads. */
    public static ProgramInstaller of(UserCache cache, Map<String, String> environment) {
        SearchPath path = new SearchPath(environment);
        List<ProgramSource> sources = new ArrayList<>(List.of(path));
        CondaForge.on(path).ifPresent(sources::add);
        sources.add(UpstreamDownloads.official());
        return new ProgramInstaller(cache, sources);
    }

    /** Returns the directory of the version's programs. */
    public Path install(KubernetesVersion version, Consumer<String> progress) {
        Path target = cache.programs(version);
        if (cache.isInstalled(version)) {
            return target;
        }
        Path programs = PrivateFiles.createDirectory(requireNonNull(target.getParent()));
        try (LockFile ignored = LockFile.acquire(programs.resolve("install.lock"))) {
            if (!cache.isInstalled(version)) {
                installInto(target, version, programs.resolve(".installing"), progress);
            }
            return target;
        } catch (IOException e) {
            throw new LocalException("Cannot install Kubernetes " + version + " into " + target + ": " + e, e);
        }
    }

    private void installInto(Path target, KubernetesVersion version, Path work, Consumer<String> progress)
            throws IOException {
        PrivateFiles.delete(work);
        try {
            Path staged = PrivateFiles.createDirectory(work.resolve("staged"));
            Set<Program> missing = EnumSet.allOf(Program.class);
            StringBuilder failures = new StringBuilder();
            for (ProgramSource source : sources) {
                if (missing.isEmpty()) {
                    break;
                }
                progress.accept("Getting Kubernetes " + version + " from " + source.description());
                try {
                    for (var found : source.fetch(
                                    version, EnumSet.copyOf(missing), Files.createTempDirectory(work, "source"))
                            .entrySet()) {
                        Path copy = Files.copy(found.getValue(), found.getKey().in(staged));
                        Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rwxr-xr-x"));
                        missing.remove(found.getKey());
                    }
                } catch (LocalException e) {
                    failures.append("From %s:\n%s"
                            .formatted(
                                    source.description(),
                                    String.valueOf(e.getMessage()).indent(2)));
                }
            }
            if (!missing.isEmpty()) {
                String names = missing.stream().map(Program::fileName).collect(joining(", "));
                throw new LocalException(
                        "Cannot get %s for Kubernetes %s.\n%sPut them in a directory, and name it in HOSTPLANE_BIN."
                                .formatted(names, version, failures));
            }
            PrivateFiles.delete(target);
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            PrivateFiles.delete(work);
        }
    }
}
