package io.hostplane.support.registry;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;

/** Extracts from an image the part that is cached. */
interface ImageReader<T> {
    T read(RemoteImage image, Repository repository) throws IOException;

    /** Every text that a result holds, as a measure of its memory. */
    Stream<String> texts(T result);

    static Stream<String> textsOf(Map<String, String> map) {
        return Stream.concat(map.keySet().stream(), map.values().stream());
    }
}
