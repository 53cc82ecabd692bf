package io.hostplane.local.process;

import io.hostplane.pki.Sha256;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to run one process.
 *
 * @param after the processes that must be ready before this one starts
 * @param revision stands for the files that the process reads at start, so that it restarts when they change
 */
public record ProcessSpec(
        String name,
        List<String> command,
        List<String> after,
        @Nullable HealthCheck health,
        String revision) {
    String fingerprint() {
        return Sha256.of(String.join("\0", command) + "\0" + revision);
    }
}
