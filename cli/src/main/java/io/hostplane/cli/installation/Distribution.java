package io.hostplane.cli.installation;

import io.hostplane.local.LocalException;
import java.nio.file.Path;

/** Where the built jars and the example are. */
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
        return home.resolve(module).resolve("target").resolve(module + "-exec.jar");
    }
}
