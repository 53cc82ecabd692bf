package io.hostplane.local.files;

import io.hostplane.local.LocalException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;

/** Excludes other threads and other processes. The kernel frees it when its holder dies. */
public final class LockFile implements AutoCloseable {
    // A file lock belongs to the whole JVM, and closing any channel to the file drops it.
    private static final Set<Path> HELD = new HashSet<>();

    private final Path file;
    private final FileChannel channel;

    private LockFile(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Waits for the lock. The file's directory must exist. */
    public static LockFile acquire(Path path) {
        Path file = path.toAbsolutePath().normalize();
        enter(file);
        try {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            channel.lock();
            return new LockFile(file, channel);
        } catch (IOException e) {
            leave(file);
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            leave(file);
        }
    }

    private static void enter(Path file) {
        synchronized (HELD) {
            try {
                while (!HELD.add(file)) {
                    HELD.wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new LocalException("Interrupted while waiting for " + file, e);
            }
        }
    }

    private static void leave(Path file) {
        synchronized (HELD) {
            HELD.remove(file);
            HELD.notifyAll();
        }
    }
}
