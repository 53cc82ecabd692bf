package io.hostplane.local.process;

import java.util.List;
import java.util.Map;

/** The flags of a service's JVM, but for the size of its heap. The POM and Compose repeat them, which a test checks. */
public final class ServiceJvm {
    public static final List<String> FLAGS = List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:+ExitOnOutOfMemoryError",
            // The heap grows with what is live, and no further.
            "-Xms72m",
            "-Xmn16m",
            "-XX:MinHeapFreeRatio=10",
            // Loading the classes would cause several full collections.
            "-XX:MetaspaceSize=128m",
            // These counters are sampled twenty times a second, for tools such as jstat.
            "-XX:-UsePerfData",
            // JDK 17 would generate a class for each getter and setter after 15 calls.
            "-Dsun.reflect.inflationThreshold=2000",
            // On two cores, JDK 17 would start a thread for each HTTP response.
            "-Djava.util.concurrent.ForkJoinPool.common.parallelism=4");

    /** glibc would keep what each of many threads has freed. Only the images set this. */
    public static final Map<String, String> VARIABLES = Map.of("MALLOC_ARENA_MAX", "2");

    private ServiceJvm() {}
}
