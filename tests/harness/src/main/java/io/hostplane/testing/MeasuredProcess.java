package io.hostplane.testing;

import io.hostplane.local.Poll;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A process, and what the kernel says that it has cost. */
public class MeasuredProcess implements AutoCloseable {
    private static final Duration WINDOW = Duration.ofSeconds(3);
    private static final Duration IDLE = Duration.ofMillis(90);

    private final Process process;
    private final Path log;

    public MeasuredProcess(List<String> command, Map<String, String> variables, Path log) {
        this.log = log;
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().putAll(variables);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public final long pid() {
        return process.pid();
    }

    public final Duration cpu() {
        requireRunning();
        return process.info().totalCpuDuration().orElseThrow();
    }

    public static Duration cpu(long pid) {
        return ProcessHandle.of(pid).orElseThrow().info().totalCpuDuration().orElseThrow();
    }

    public static long residentMebibytes(long pid) {
        return mebibytes(pid, "VmRSS");
    }

    public final long peakResidentMebibytes() {
        return mebibytes(pid(), "VmHWM");
    }

    /** With a benchmark's patience, which ends with the process. */
    public final void await(Callable<Boolean> condition) {
        Waiting.patiently(this::requireRunning, condition);
    }

    /** Returns once it has used less than 3% of a core for 3 s. */
    public final void awaitIdle() {
        Duration before;
        do {
            before = cpu();
            Poll.pause(WINDOW);
        } while (cpu().minus(before).compareTo(IDLE) > 0);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private void requireRunning() {
        if (!process.isAlive()) {
            throw new IllegalStateException(
                    "The measured process ended with status %d. See %s".formatted(process.exitValue(), log));
        }
    }

    /** A field of the kernel's status of the process, such as {@code RssAnon}. */
    public static long mebibytes(long pid, String field) {
        try {
            return Long.parseLong(Files.readString(Path.of("/proc/" + pid + "/status"))
                            .replaceFirst("(?s).*" + field + ":\\s*(\\d+).*", "$1"))
                    >> 10;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
