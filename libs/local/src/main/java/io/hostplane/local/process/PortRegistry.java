package io.hostplane.local.process;

import io.hostplane.local.LocalException;
import io.hostplane.local.files.LockFile;
import io.hostplane.local.files.PrivateFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Hands out loopback ports that stay with their owner while it is stopped. A claim is a symbolic link, named by the
 * port, to the owner's directory: making one is atomic, and one whose directory is gone is free again.
 */
public final class PortRegistry {
    public static final int FIRST_PORT = 12_000;
    public static final int LAST_PORT = 29_999;

    private final Path directory;
    private final int first;
    private final int last;

    public PortRegistry(Path directory, int first, int last) {
        this.directory = directory;
        this.first = first;
        this.last = last;
    }

    /** The registry that all of a user's installations share. */
    public static PortRegistry in(Path cacheDirectory) {
        return new PortRegistry(cacheDirectory.resolve("ports"), FIRST_PORT, LAST_PORT);
    }

    /** Returns a registry with the same claims that hands out ports from another range. */
    public PortRegistry within(int firstPort, int lastPort) {
        return new PortRegistry(directory, firstPort, lastPort);
    }

    /** Claims a free port outside the ephemeral range, where any outgoing connection might take it. */
    public int claimAny(Path owner) {
        return claimAny(owner, port -> true);
    }

    public int claimAny(Path owner, IntPredicate acceptable) {
        IntPredicate ephemeral = ephemeralRange();
        int count = last - first + 1;
        int offset = ThreadLocalRandom.current().nextInt(count);
        return IntStream.range(0, count)
                .map(i -> first + (offset + i) % count)
                .filter(acceptable)
                .filter(port ->
                        !ephemeral.test(port) && holder(port).isEmpty() && isUnbound(port) && claim(port, owner))
                .findFirst()
                .orElseThrow(() ->
                        new LocalException("No port from %d to %d is free and outside the kernel's ephemeral range."
                                .formatted(first, last)));
    }

    /** Claims the port, and returns whether it now belongs to the owner. */
    public boolean claim(int port, Path owner) {
        try (LockFile ignored =
                LockFile.acquire(PrivateFiles.createDirectory(directory).resolve("lock"))) {
            Optional<Path> holder = holder(port);
            if (holder.isPresent()) {
                return holder.get().equals(owner);
            }
            Files.deleteIfExists(link(port));
            Files.createSymbolicLink(link(port), owner);
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void release(int port, Path owner) {
        if (holder(port).filter(owner::equals).isPresent()) {
            PrivateFiles.delete(link(port));
        }
    }

    private Optional<Path> holder(int port) {
        try {
            return Optional.of(Files.readSymbolicLink(link(port))).filter(Files::isDirectory);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Path link(int port) {
        return directory.resolve(Integer.toString(port));
    }

    private static boolean isUnbound(int port) {
        try (ServerSocket ignored = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static IntPredicate ephemeralRange() {
        // The file is read through a buffer, because the kernel answers only a read that takes it whole.
        try (BufferedReader reader = Files.newBufferedReader(Path.of("/proc/sys/net/ipv4/ip_local_port_range"))) {
            String[] bounds = reader.readLine().strip().split("\\s+", -1);
            int low = Integer.parseInt(bounds[0]);
            int high = Integer.parseInt(bounds[1]);
            return port -> port >= low && port <= high;
        } catch (IOException e) {
            return port -> port >= 32_768;
        }
    }
}
