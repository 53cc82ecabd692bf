package io.hostplane.client;

import io.hostplane.client.fleet.Explanation;

/** How the wait for a request ended. A refused request throws a {@link ClientException} instead. */
public sealed interface Outcome {
    /** The request has been carried out. */
    record Done() implements Outcome {}

    /** The request has been sent, and the caller chose not to wait. */
    record Submitted() implements Outcome {}

    /** The wait timed out, or the cluster is blocked. The request stays in force. */
    record Unfinished(String message, Explanation explanation) implements Outcome {}
}
