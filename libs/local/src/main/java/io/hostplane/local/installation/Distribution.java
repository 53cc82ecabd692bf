package io.hostplane.local.installation;

import io.hostplane.local.LocalException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the jars and the example are: in a checkout, or in an unpacked distribution archive. */
public record Distribution(Path home) {
    /** The launcher says where. */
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
