package io.hostplane.cli.client;

/** The exit codes. A wrong command line gives 2. */
public final class Exit {
    public static final int FINE = 0;
    public static final int FAILED = 1;

    /** The command worked, and found something: a cluster that is not well, or a change. */
    public static final int FOUND = 3;

    private Exit() {}
}
