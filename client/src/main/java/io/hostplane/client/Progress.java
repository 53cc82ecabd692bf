package io.hostplane.client;

/** Receives what a front end should show while a request runs. */
public interface Progress {
    /** Reports how far the request has come. The same step may be reported several times in a row. */
    void step(String description);

    /** Reports a warning or a side effect that is not part of the result. */
    void notice(String message);
}
