package io.hostplane.controlplane.backup;

import io.hostplane.support.registry.Downloads;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Stores objects by key. The methods block, and throw a {@link Problem} for whatever the store or the network does. */
interface BackupStore extends AutoCloseable {
    /** An unfinished upload of this age was left by a crash. */
    Duration ABANDONED = Duration.ofDays(1);

    /** The directory that a key lies in. */
    static String directoryOf(String key) {
        return key.substring(0, key.lastIndexOf('/') + 1);
    }

    interface Writer {
        void write(OutputStream target) throws IOException;
    }

    /** The keys below a directory, without it, sorted. The directory is empty or ends in a slash. */
    List<String> list(String directory);

    /** The object appears whole, or not at all. */
    void upload(String key, Runnable fence, Writer writer);

    /** Throws {@link InvalidBackupException} if there is no such object. */
    <T> T read(String key, Downloads.Reader<T> reader);

    /** When the object was put there. Throws {@link InvalidBackupException} if there is none. */
    Instant writtenAt(String key);

    void delete(String key);

    /** Removes the unfinished uploads below a directory that are older than {@link #ABANDONED}. */
    void removeAbandoned(String directory, Instant now, Runnable fence);

    @Override
    default void close() {}
}
