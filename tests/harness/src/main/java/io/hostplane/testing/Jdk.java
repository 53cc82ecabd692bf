package io.hostplane.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tools of the JDK that runs the tests. */
public final class Jdk {
    private Jdk() {}

    /** Collects the process's garbage, and adds up what is left. The serial collector removes all of it only every fourth time. */
    public static double liveHeapMebibytes(long pid) {
        return IntStream.range(0, 4)
                        .mapToObj(unused -> run("jcmd", Long.toString(pid), "GC.class_histogram")
                                .strip())
                        .mapToLong(histogram -> Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)))
                        .min()
                        .orElseThrow()
                / (double) (1 << 20);
    }

    /** By class name, after a collection. */
    public static Map<String, Long> liveInstances(long pid) {
        return run("jcmd", Long.toString(pid), "GC.class_histogram")
                .lines()
                .map(line -> line.strip().split(" +", -1))
                .filter(fields -> fields.length > 3 && fields[0].matches("\\d+:"))
                .collect(toMap(fields -> fields[3], fields -> Long.parseLong(fields[1]), Long::sum));
    }

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    static String run(String name, String... arguments) {
        try {
            Process process = new ProcessBuilder(Stream.concat(Stream.of(tool(name)), Stream.of(arguments))
                            .toList())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(name + " has failed: " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
