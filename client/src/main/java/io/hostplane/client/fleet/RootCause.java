package io.hostplane.client.fleet;

import java.util.List;
import java.util.stream.Stream;

/** A cause, the chain that leads from the symptom to it, and the commands that fix it. */
record RootCause(String cause, List<String> chain, List<String> fix) {
    static RootCause of(String link, String cause, List<String> fix) {
        return new RootCause(cause, List.of(link), fix);
    }

    /** Returns this cause with one more symptom at the start of its chain. */
    RootCause behind(String link) {
        return new RootCause(
                cause, Stream.concat(Stream.of(link), chain.stream()).distinct().toList(), fix);
    }
}
