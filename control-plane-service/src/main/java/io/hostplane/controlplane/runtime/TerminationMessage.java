package io.hostplane.controlplane.runtime;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds, in what a program of Kubernetes has logged, why it gave up. Help text or further lines may surround that. */
public final class TerminationMessage {
    /** A refused flag; an error of one line; the first line of a longer one. */
    private static final Pattern CAUSE =
            Pattern.compile("(?m)(?:^Error: |\"command failed\" err=(?:\"|<\\s+))(.+?)\"?$");

    private TerminationMessage() {}

    public static Optional<String> cause(String output) {
        Matcher cause = CAUSE.matcher(output);
        return cause.find() ? Optional.of(cause.group(1)) : Optional.empty();
    }
}
