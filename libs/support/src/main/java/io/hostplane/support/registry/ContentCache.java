package io.hostplane.support.registry;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.unit.DataSize;

/**
 * A size-limited cache of what was read from images. The least recently used entry is evicted first, and the newest
 * always stays.
 */
final class ContentCache<T> {
    /** About what a string and its place in a map take, beside the characters. */
    private static final int BYTES_PER_TEXT = 64;

    private static final int BYTES_PER_ENTRY = 1024;

    private record Sized<T>(T content, long bytes) {}

    private final Map<ImageName, Sized<T>> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long capacity;
    private long used;

    ContentCache(DataSize capacity) {
        this.capacity = capacity.toBytes();
    }

    synchronized Optional<T> get(ImageName pinned) {
        return Optional.ofNullable(entries.get(pinned)).map(Sized::content);
    }

    synchronized void put(ImageName pinned, T content, Stream<String> texts) {
        long bytes = BYTES_PER_ENTRY
                + texts.mapToLong(text -> (long) text.length() + BYTES_PER_TEXT).sum();
        Sized<T> replaced = entries.put(pinned, new Sized<>(content, bytes));
        used += bytes - (replaced == null ? 0 : replaced.bytes());
        Iterator<Sized<T>> oldest = entries.values().iterator();
        while (used > capacity && entries.size() > 1) {
            used -= oldest.next().bytes();
            oldest.remove();
        }
    }
}
