package io.hostplane.controlplane.runtime;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the reason for a Kubernetes program's exit in its log, where help text or other lines may surround it. */
public final class TerminationMessage {
    /** Matches a refused flag, an error of one line, or the first line of a longer error. */
    private static final Pattern CAUSE =
            Pattern.compile("(?m)(?:^Error: |\"command failed\" err=(?:\"|<\\s+))(.+?)\"?$");

    private TerminationMessage() {}

    public static Optional<String> cause(String output) {
        Matcher cause = CAUSE.matcher(output);
        return cause.find() ? Optional.of(cause.group(1)) : Optional.empty();
    }
}
