package io.hostplane.testing;

import io.hostplane.local.files.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A service's jar as a process, with its image's flags and the heap of the chart's memory limit. For benchmarks. */
public final class PackagedService implements AutoCloseable {
    private static final List<String> JVM = List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Xms16m",
            "-XX:MaxRAM=512m",
            "-XX:MaxRAMPercentage=60",
            "-XX:+ExitOnOutOfMemoryError");

    private final Path directory = Workspace.temporaryDirectory();
    private final int port = Workspace.ports().claimAny(directory);
    private final Process process;
    private final String token;

    /** Its log is {@code benchmark-service.log}, beside its jar. */
    public PackagedService(ApiServer server, String service) {
        token = server.token();
        Path target = Workspace.checkout().resolve(service).resolve("target");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(JVM);
        command.addAll(List.of(
                "-jar",
                target.resolve(service + "-exec.jar").toString(),
                "--server.port=" + port,
                "--hostplane.kubernetes.kubeconfig=" + server.kubeconfigOf(service)));
        try {
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(target.resolve("benchmark-service.log").toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** With a benchmark's patience. */
    public static void await(Callable<Boolean> condition) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofMillis(250))
                .ignoreExceptions()
                .until(condition);
    }

    public Actuator actuator() {
        return new Actuator("http://127.0.0.1:%d/actuator".formatted(port), token);
    }

    public Duration cpu() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    public long peakResidentMebibytes() {
        try {
            return Long.parseLong(Files.readString(Path.of("/proc/" + process.pid() + "/status"))
                            .replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1"))
                    >> 10;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
        PrivateFiles.delete(directory);
    }
}
