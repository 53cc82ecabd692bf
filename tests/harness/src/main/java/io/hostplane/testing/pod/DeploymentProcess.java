package io.hostplane.testing.pod;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Waiting;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A statically linked program from PATH, run with the arguments, variables, mounts and ServiceAccount token of a
 * Deployment's first container. It sees no other file. Its network namespace has loopback alone, so it may listen where
 * it likes, and it reaches only the API server and the ports that the test names.
 */
public final class DeploymentProcess implements AutoCloseable {
    private static final String PREPARE = "ip link set lo up && mount --bind \"$1\" \"$2\" && shift 2 && exec \"$@\"";

    private final Path directory = Workspace.temporaryDirectory();
    private final List<Relay> outbound = new ArrayList<>();
    private final Map<Integer, Relay> inbound = new HashMap<>();
    private final Path log;
    private final Process process;

    /**
     * The ports that pass the border of the program's network.
     *
     * @param reached ports of the test's loopback, which the program finds on its own under the same numbers
     * @param published ports of the program, which the test finds through {@link #publishedPort}
     */
    public record Ports(List<Integer> reached, List<Integer> published) {
        public static final Ports NONE = new Ports(List.of(), List.of());
    }

    private DeploymentProcess(Path program, KubernetesClient client, String namespace, String name, Ports ports) {
        Path root = directory.resolve("root");
        ContainerInput input = Waiting.eventuallyGet(() -> {
            ContainerInput found = new ContainerInput(
                    client,
                    client.apps()
                            .deployments()
                            .inNamespace(namespace)
                            .withName(name)
                            .require());
            found.writeFiles(root);
            return found;
        });
        PrivateFiles.createDirectory(root.resolve("tmp"));
        List<Integer> reached = Stream.concat(Stream.of(client.getMasterUrl().getPort()), ports.reached().stream())
                .toList();
        reached.forEach(port -> outbound.add(new Relay(Relay.socket(directory, port), Relay.loopback(port))));
        ports.published()
                .forEach(port -> inbound.put(port, new Relay(Relay.loopback(0), Relay.socket(directory, port))));

        String unshare = Programs.require("unshare");
        Path mountPoint = PrivateFiles.write(root.resolve(program.getFileName()), "");
        List<String> command =
                new ArrayList<>(List.of(unshare, "--map-root-user", "--net", "--mount", "--pid", "--kill-child"));
        command.addAll(List.of("sh", "-c", PREPARE, "sh", program.toString(), mountPoint.toString()));
        command.addAll(relayCommand(reached, ports.published()));
        command.addAll(List.of("env", "-i", "AWS_EC2_METADATA_DISABLED=true"));
        input.variables().forEach((variable, value) -> command.add(variable + "=" + value));
        command.addAll(List.of(unshare, "--root=" + root, "/" + program.getFileName()));
        command.addAll(input.arguments());
        log = PrivateFiles.write(
                Path.of("target", "programs", namespace + "." + name + ".log").toAbsolutePath(), "");
        try {
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the Deployment and for what it requires, as a kubelet does. Skips the calling test without the program. */
    public static DeploymentProcess start(
            String program, ApiServer server, String namespace, String deployment, Ports ports) {
        return new DeploymentProcess(Path.of(Programs.require(program)), server.client(), namespace, deployment, ports);
    }

    /** The port of the test's loopback that leads to this port of the program. */
    public int publishedPort(int containerPort) {
        return requireNonNull(inbound.get(containerPort), "The port is not published")
                .port();
    }

    /** All that the program has printed. It stays in the module's {@code target/programs}. */
    public String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void assertRunning() {
        if (!process.isAlive()) {
            throw new AssertionError("The program ended with status %d. See %s".formatted(process.exitValue(), log));
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        outbound.forEach(Relay::close);
        inbound.values().forEach(Relay::close);
        PrivateFiles.delete(directory);
    }

    private List<String> relayCommand(List<Integer> reached, List<Integer> published) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                Relay.class.getProtectionDomain().getCodeSource().getLocation().getPath(),
                Relay.class.getName(),
                directory.toString(),
                lines(reached),
                lines(published));
    }

    private static String lines(Collection<Integer> ports) {
        return ports.stream().map(String::valueOf).collect(joining("\n"));
    }
}
