package io.hostplane.api.fleet;

import java.util.List;
import java.util.stream.Stream;

/** A cause, the way there and the way out. */
record Finding(String cause, List<String> chain, List<String> fix) {
    static Finding of(String link, String cause, List<String> fix) {
        return new Finding(cause, List.of(link), fix);
    }

    /** As the cause of this. */
    Finding behind(String link) {
        return new Finding(
                cause, Stream.concat(Stream.of(link), chain.stream()).distinct().toList(), fix);
    }
}
