package io.hostplane.common.logging;

import io.hostplane.text.Redaction;

/** Removes keys and tokens from text bound for a log, a span, an Event or a status. */
public final class Redactor {
    private Redactor() {}

    public static String redact(String text) {
        return Redaction.redact(text);
    }
}
