package io.hostplane.cli.client;

import java.time.Duration;
import java.time.Instant;
import picocli.CommandLine.Option;

/** Whether a command follows what it has begun, and for how long. */
public final class WaitOptions {
    @Option(names = "--no-wait", description = "Return at once.")
    private boolean skip;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "How long to wait. Default: 15m")
    private Duration timeout = Duration.ofMinutes(15);

    public boolean waits() {
        return !skip;
    }

    /** For a wait that begins now. */
    public Instant deadline() {
        return Instant.now().plus(timeout);
    }
}
