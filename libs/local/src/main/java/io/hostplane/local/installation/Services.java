package io.hostplane.local.installation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.ManagementCluster;
import io.hostplane.local.management.ServiceRoles;
import io.hostplane.local.process.HealthCheck;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.ServiceJvm;
import io.hostplane.local.programs.UserCache;
import io.hostplane.pki.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Writes the files of the services and of their supervisor into an installation, and describes their processes. */
final class Services {
    static final List<String> NAMES = ServiceRoles.SERVICES;

    private static final String CONTROL_PLANES = "control-plane-service";
    private static final String BACKUPS = "backups";
    private static final String IGNITION = "ignition-service";

    /** The name of the port on which ignition-service serves workers. */
    private static final String IGNITION_LISTENER = "ignition";

    private static final int DIGEST_LENGTH = 12;

    private final ProcessGroup processes;
    private final Path files;
    private final Distribution distribution;
    private final UserCache cache;

    Services(ProcessGroup processes, Distribution distribution, UserCache cache) {
        this.processes = processes;
        this.files = processes.directory().resolve("services");
        this.distribution = distribution;
        this.cache = cache;
    }

    static String actuator(int port) {
        return "http://127.0.0.1:" + port + "/actuator";
    }

    /** Returns the processes to declare. The supervisor comes last, so that it is the first to be stopped. */
    List<ProcessSpec> prepare(ManagementCluster management, UserProperties user) {
        PortRegistry registry = PortRegistry.in(cache.directory());
        Map<String, Integer> ports = processes.ports(
                Stream.concat(NAMES.stream(), Stream.of(IGNITION_LISTENER)).toList(),
                name -> registry.claimAny(processes.directory()));
        List<ProcessSpec> specs = new ArrayList<>();
        for (String service : user.services()) {
            int port = requireNonNull(ports.get(service));
            Path kubeconfig = management.kubeconfig(service);
            List<String> command = java(
                    "-Xmx128m",
                    service,
                    "--spring.config.additional-location=file:"
                            + relative(configuration(service, ports, kubeconfig, user)));
            specs.add(new ProcessSpec(
                    service,
                    command,
                    List.of(ManagementCluster.API_SERVER),
                    new HealthCheck(actuator(port) + "/health/readiness", null),
                    Sha256.of(kubeconfig)));
        }
        specs.add(new ProcessSpec(
                Installation.SUPERVISOR,
                java("-Xmx80m", "cli", "supervise", "--dir=" + processes.directory()),
                List.of(),
                null,
                ""));
        return specs;
    }

    /** Removes the jars and configurations that no declared process names. */
    void removeUnused() {
        String commands = processes.state().declared().stream()
                .flatMap(spec -> spec.command().stream())
                .collect(joining("\n"));
        PrivateFiles.list(files).stream()
                .filter(file -> !commands.contains(relative(file)))
                .forEach(PrivateFiles::delete);
    }

    /**
     * Writes a service's properties to a file, because every user of the machine can read a command line. The content is JSON, which is
     * valid YAML and quotes every string.
     */
    private Path configuration(String service, Map<String, Integer> ports, Path kubeconfig, UserProperties user) {
        ObjectNode properties = JsonNodeFactory.instance
                .objectNode()
                .put("spring.profiles.include", "local")
                .put("server.port", ports.get(service))
                .put("hostplane.kubernetes.kubeconfig", relative(kubeconfig))
                .put(UserProperties.LEASE_NAMESPACE, user.leaseNamespace())
                .put("hostplane.processes.directory", Installation.GUESTS)
                .put("hostplane.processes.cache", cache.directory().toString());
        if (service.equals(IGNITION)) {
            // Spring fills the port in, so the address follows a port that the user sets.
            properties
                    .put("hostplane.ignition.port", ports.get(IGNITION_LISTENER))
                    .put("hostplane.ignition.address", "127.0.0.1:${hostplane.ignition.port}");
        }
        if (service.equals(CONTROL_PLANES)) {
            properties.put("hostplane.backup.directory", BACKUPS);
        }
        user.properties()
                .forEach((name, value) ->
                        properties.put(name, name.equals("spring.profiles.include") ? "local," + value : value));
        // Adding one service must not restart the others.
        properties.remove(UserProperties.WITHOUT);
        String content = properties.toPrettyString() + "\n";
        return PrivateFiles.write(named(service, Sha256.of(content), ".yaml"), content);
    }

    private List<String> java(String heap, String module, String... arguments) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), heap));
        command.addAll(ServiceJvm.FLAGS);
        // A bucket without credentials must not silently use this machine's cloud role.
        command.add("-Daws.disableEc2Metadata=true");
        command.addAll(List.of("-jar", copyOfJar(module).toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Copies the jar, because a JVM reads its jar for as long as it runs, and the next build would overwrite it. */
    private Path copyOfJar(String module) {
        Path built = distribution.jar(module);
        Path copy = named(module, digestOfJar(built), ".jar");
        try {
            if (!Files.exists(copy)) {
                Path partial = Files.copy(
                        built,
                        PrivateFiles.createDirectory(files).resolve("copying"),
                        StandardCopyOption.REPLACE_EXISTING);
                Files.move(partial, copy, StandardCopyOption.ATOMIC_MOVE);
            }
            return copy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Hashes the checksums in the jar's index, because hashing the whole jar takes most of a second. */
    private static String digestOfJar(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return Sha256.of(zip.stream()
                    .map(entry -> entry.getName() + " " + entry.getSize() + " " + entry.getCrc())
                    .collect(joining("\n")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Names a file by its content, so that a failed {@code up} can go back to the files of the last good one. */
    private Path named(String module, String digest, String extension) {
        return files.resolve(module + "-" + digest.substring(0, DIGEST_LENGTH) + extension);
    }

    /** Returns a path relative to the installation, where the processes run. The absolute path may hold characters that Spring interprets. */
    private String relative(Path file) {
        return processes.directory().relativize(file).toString();
    }
}
