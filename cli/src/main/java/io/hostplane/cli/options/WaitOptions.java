package io.hostplane.cli.options;

import io.hostplane.client.WaitPolicy;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The options that say whether a command waits for its result, and for how long. */
public final class WaitOptions {
    @Option(names = "--no-wait", description = "Return as soon as the request is sent, without waiting for the result.")
    private boolean skip;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "Wait at most this long for the result, such as 90s or 1h. Default: 15m")
    private Duration timeout = Duration.ofMinutes(15);

    public WaitPolicy policy() {
        return new WaitPolicy(!skip, timeout);
    }
}
