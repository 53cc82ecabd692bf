package io.hostplane.local.process;

import io.hostplane.local.LocalException;
import io.hostplane.local.files.LogFile;

/** A failure that a log explains. The message ends with that log's last lines. */
public final class ProcessFailedException extends LocalException {
    private static final int LINES = 20;

    public ProcessFailedException(String summary, LogFile log) {
        super(summary + "\n\nThe end of " + log.path() + ":\n"
                + String.join("\n", log.tail(LINES)).indent(2).stripTrailing());
    }
}
