package io.hostplane.cli.options;

import io.hostplane.client.Outcome;

/** The exit codes. A wrong command line gives 2. */
public final class Exit {
    public static final int OK = 0;
    public static final int FAILED = 1;

    /** The command worked, and found an unhealthy cluster or a planned change. */
    public static final int FOUND = 3;

    private Exit() {}

    /** Returns the exit code for an outcome. If the request is unfinished, it first prints why. */
    public static int report(Outcome outcome) {
        if (outcome instanceof Outcome.Unfinished unfinished) {
            System.err.print("\n" + unfinished.message() + "\n\n" + ExplanationText.of(unfinished.explanation()));
            return FAILED;
        }
        return OK;
    }
}
