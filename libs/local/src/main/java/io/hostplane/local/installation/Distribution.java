package io.hostplane.local.installation;

import io.hostplane.local.LocalException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The location of the jars and of the example, which is a checkout or an unpacked distribution archive. */
public record Distribution(Path home) {
    /** Reads the location from the system property that the launcher script sets. */
    public static Distribution locate() {
        String home = System.getProperty("hostplane.home");
        if (home == null) {
            throw new LocalException("Start this through the launcher, ./hostplane.");
        }
        return new Distribution(Path.of(home));
    }

    public Path example() {
        return home.resolve("examples/kubernetes.yaml");
    }

    Path jar(String module) {
        Path lib = home.resolve("lib");
        Path directory = Files.exists(lib.resolve("cli-exec.jar")) ? lib : home.resolve(module + "/target");
        return directory.resolve(module + "-exec.jar");
    }
}
