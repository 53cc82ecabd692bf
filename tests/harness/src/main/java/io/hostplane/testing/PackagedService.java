package io.hostplane.testing;

import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.ServiceJvm;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A service as a process, with its image's flags and class path and the heap of the chart's memory limit. For benchmarks. */
public final class PackagedService extends MeasuredProcess {
    private static final List<String> HEAP = List.of("-XX:MaxRAM=512m", "-XX:MaxRAMPercentage=60");

    private static final Set<String> UNPACKED = new HashSet<>();

    private final Path portOwner;
    private final Actuator actuator;

    /** Its log is {@code benchmark-service.log}, beside its jar. */
    public PackagedService(ApiServer server, String service, String... properties) {
        this(server, service, Workspace.temporaryDirectory(), List.of(properties));
    }

    private PackagedService(ApiServer server, String service, Path portOwner, List<String> properties) {
        this(server, service, portOwner, Workspace.ports().claimAny(portOwner), properties);
    }

    private PackagedService(ApiServer server, String service, Path portOwner, int port, List<String> properties) {
        super(
                Stream.of(
                                command(service),
                                List.of(
                                        "--server.port=" + port,
                                        "--hostplane.kubernetes.kubeconfig=" + server.kubeconfigOf(service)),
                                properties)
                        .flatMap(List::stream)
                        .toList(),
                ServiceJvm.VARIABLES,
                target(service).resolve("benchmark-service.log"));
        this.portOwner = portOwner;
        this.actuator = new Actuator("http://127.0.0.1:%d/actuator".formatted(port), server.token());
    }

    /** Without arguments. An image holds the libraries as files, which load faster than those within one jar. */
    public static synchronized List<String> command(String service) {
        Path unpacked = target(service).resolve("unpacked");
        String jar = service + "-exec.jar";
        if (UNPACKED.add(service)) {
            PrivateFiles.delete(unpacked);
            Jdk.run(
                    "java",
                    "-Djarmode=tools",
                    "-jar",
                    target(service).resolve(jar).toString(),
                    "extract",
                    "--destination",
                    unpacked.toString());
        }
        return Stream.of(
                        List.of(Jdk.tool("java")),
                        ServiceJvm.FLAGS,
                        HEAP,
                        List.of("-jar", unpacked.resolve(jar).toString()))
                .flatMap(List::stream)
                .toList();
    }

    public Actuator actuator() {
        return actuator;
    }

    @Override
    public void close() {
        super.close();
        PrivateFiles.delete(portOwner);
    }

    private static Path target(String service) {
        return Workspace.checkout().resolve(service).resolve("target");
    }
}
