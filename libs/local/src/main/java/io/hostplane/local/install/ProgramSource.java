package io.hostplane.local.install;

import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.local.programs.Program;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** A place to get programs from. */
interface ProgramSource {
    /** Names the source so that it can follow the word "from" in a message. */
    String description();

    /**
     * The files of as many of the wanted programs as this source has. Throws {@link LocalException} if it fails.
     *
     * @param scratch an empty directory, which the caller removes
     */
    Map<Program, Path> fetch(KubernetesVersion version, Set<Program> wanted, Path scratch);
}
