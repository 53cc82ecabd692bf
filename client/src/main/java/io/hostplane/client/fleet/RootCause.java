package io.hostplane.client.fleet;

import java.util.List;
import java.util.stream.Stream;

/** A cause, the way there and the way out. */
record RootCause(String cause, List<String> chain, List<String> fix) {
    static RootCause of(String link, String cause, List<String> fix) {
        return new RootCause(cause, List.of(link), fix);
    }

    /** As the cause of this. */
    RootCause behind(String link) {
        return new RootCause(
                cause, Stream.concat(Stream.of(link), chain.stream()).distinct().toList(), fix);
    }
}
