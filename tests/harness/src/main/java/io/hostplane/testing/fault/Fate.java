package io.hostplane.testing.fault;

/** What a {@link FaultyProxy} does with a request. */
public sealed interface Fate {
    /** The server gets it, and the client gets the answer. */
    record Relayed(Request request) implements Fate {}

    /** The proxy answers in the server's place. */
    record Answered(int status, String body) implements Fate {}

    /** Its connection stays open, and is never heard from again. */
    record Swallowed() implements Fate {}

    /** Its connection is closed, as by a server that has died. */
    record Broken() implements Fate {}

    /** An error without details, as a gateway gives it. */
    static Fate status(int status) {
        return new Answered(status, "The proxy answers " + status);
    }
}
