package io.hostplane.local.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.local.LocalException;
import io.hostplane.local.Poll;
import io.hostplane.local.files.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Identifies one process uniquely. A pid alone is reused, by the next boot at the latest. */
public record ProcessId(long pid, long startTicks, String boot) {
    private static final String THIS_BOOT = PrivateFiles.read(Path.of("/proc/sys/kernel/random/boot_id"))
            .orElse("")
            .strip();

    // Positions in /proc/<pid>/stat, counted from the field after the command's name.
    private static final int STATE = 0;
    private static final int THREADS = 17;
    private static final int START_TIME = 19;

    /** The living process with this pid. One that has exited but was never reaped does not count. */
    public static Optional<ProcessId> of(long pid) {
        return stat(Path.of("/proc", Long.toString(pid)))
                // The main thread can be a zombie while other threads still hold the ports and files.
                .filter(fields -> !"ZX".contains(fields.get(STATE)) || Integer.parseInt(fields.get(THREADS)) > 1)
                .map(fields -> new ProcessId(pid, Long.parseLong(fields.get(START_TIME)), THIS_BOOT));
    }

    public boolean alive() {
        return of(pid).filter(this::equals).isPresent();
    }

    /** Whether one of its threads runs just now, or waits for a core or for the disk. */
    boolean busy() {
        try (Stream<Path> threads = Files.list(Path.of("/proc", Long.toString(pid), "task"))) {
            return threads.flatMap(thread -> stat(thread).stream()).anyMatch(fields -> "RD".contains(fields.get(STATE)))
                    && alive();
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    /** Asks the process to end, kills it after the grace period, and returns once it is gone. */
    public void end(Duration grace) {
        signal(ProcessHandle::destroy);
        if (!Poll.until(grace, () -> !alive())) {
            kill();
        }
    }

    /** Kills the process, and returns once it is gone. */
    public void kill() {
        signal(ProcessHandle::destroyForcibly);
        if (!Poll.until(Duration.ofSeconds(30), () -> !alive())) {
            throw new LocalException("Process " + pid + " does not end, even when killed.");
        }
    }

    private static Optional<List<String>> stat(Path directory) {
        try {
            String stat = new String(Files.readAllBytes(directory.resolve("stat")), UTF_8);
            return Optional.of(List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private void signal(Consumer<ProcessHandle> signal) {
        ProcessHandle.of(pid).filter(handle -> alive()).ifPresent(signal);
    }
}
