package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.management.ServiceRoles;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessId;
import io.hostplane.local.programs.UserCache;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An installation in a temporary directory, driven through the launcher and the files of the public contract. */
final class LocalHostplane implements AutoCloseable {
    static final String CLUSTERS = "hosted-cluster-service";
    static final String CONTROL_PLANES = "control-plane-service";
    static final String HOSTS = "bmac-service";
    static final List<String> SERVICES = ServiceRoles.SERVICES;

    /** For a test of the command itself, since each service's start is costly. */
    static final String TWO_SERVICES = "--set=hostplane.local.without="
            + SERVICES.stream()
                    .filter(service -> !List.of(CLUSTERS, CONTROL_PLANES).contains(service))
                    .collect(joining(","));

    /** An audit log, and a Lease that a killed leader loses soon. */
    static final String[] FOR_TESTS = {
        "--set", "hostplane.local.audit=true",
        "--set", "hostplane.leader-election.lease-duration=8s",
        "--set", "hostplane.leader-election.renew-deadline=6s",
        "--set", "hostplane.leader-election.retry-period=500ms"
    };

    private final Path root = Workspace.temporaryDirectory();
    private final Path directory = root.resolve("it's a dir/.hostplane");
    private final Path cache = root.resolve("cache");
    private final Thread onExit = new Thread(this::purge);
    private KubernetesClient management;
    private AuditLog unchecked = audit();

    /** Its cache holds the default version alone, whatever the user's holds. */
    LocalHostplane() {
        try {
            Path programs = Workspace.programs(UserCache.DEFAULT_VERSION);
            Files.createSymbolicLink(
                    PrivateFiles.createDirectory(cache.resolve("programs")).resolve(programs.getFileName()), programs);
            Files.createSymbolicLink(
                    cache.resolve("ports"),
                    PrivateFiles.createDirectory(
                            UserCache.of(System.getenv()).directory().resolve("ports")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    Path directory() {
        return directory;
    }

    Command up(String... options) {
        return Command.run(environment(), "", commandLine("up", options));
    }

    Command down(String... options) {
        return Command.run(environment(), "", commandLine("down", options));
    }

    /** One of the commands that talk to the management cluster. */
    Command run(String input, String... arguments) {
        Map<String, String> variables = new HashMap<>(environment());
        variables.put("KUBECONFIG", directory.resolve("management.kubeconfig").toString());
        return Command.run(
                variables,
                input,
                Stream.concat(Stream.of(launcher()), Stream.of(arguments)).toList());
    }

    Map<String, String> environment() {
        return Map.of("HOSTPLANE_CACHE", cache.toString());
    }

    List<String> commandLine(String subcommand, String... options) {
        return Stream.concat(Stream.of(launcher(), subcommand, "--dir", directory.toString()), Stream.of(options))
                .toList();
    }

    static String launcher() {
        return Workspace.checkout().resolve("hostplane").toString();
    }

    Command installPrograms(KubernetesVersion version) {
        return Command.run(
                Map.of(
                        "HOSTPLANE_CACHE",
                        cache.toString(),
                        "HOSTPLANE_BIN",
                        Workspace.programs(version).toString()),
                "",
                List.of(launcher(), "install-programs", version.toString()));
    }

    Command kubectl(String kubeconfig, String input, String... arguments) {
        Stream<String> kubectl = Stream.of(
                directory.resolve("bin/kubectl").toString(),
                "--kubeconfig=" + directory.resolve(kubeconfig),
                "--cache-dir=" + root.resolve("kubectl"));
        return Command.run(
                Map.of(), input, Stream.concat(kubectl, Stream.of(arguments)).toList());
    }

    synchronized KubernetesClient management() {
        if (management == null) {
            management = LocalClients.open(directory.resolve("management.kubeconfig"), "test");
        }
        return management;
    }

    ClusterHandle demo() {
        return new ClusterHandle(management(), "clusters", "demo");
    }

    /** Waits until no service has anything left to do for the demo. */
    void awaitDemoAtRest() {
        demo().awaitSettled().awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True");
        eventually(() ->
                assertThat(demo().get().getMetadata().getAnnotations()).containsKey(StatusAnnotations.LAST_BACKUP));
        eventually(() -> assertThat(Condition.find(
                        demo().controlPlane().require().status().conditions(), ConditionTypes.IGNITION_SERVING))
                .hasValueSatisfying(serving -> assertThat(serving.status()).isEqualTo("True")));
    }

    KubernetesClient connectToDemo() {
        return LocalClients.open(directory.resolve("demo.kubeconfig"), "test");
    }

    ClusterHandle create(String name, String specPatch) {
        return ClusterHandle.create(management(), Examples.cluster("clusters", name, specPatch));
    }

    AuditLog audit() {
        return new AuditLog(directory.resolve("audit.log"));
    }

    /** What RBAC has refused the services since the last call. */
    synchronized List<AuditLog.Request> newlyForbidden() {
        AuditLog due = unchecked;
        unchecked = audit();
        // The command has its user's rights, and a test may have it refused.
        return due.forbidden("hostplane-").stream()
                .filter(request -> !request.userAgent().startsWith("hostplane-cli"))
                .toList();
    }

    ProcessId service(String name) {
        return ProcessId.of(servicesJson().at("/" + name + "/pid").asLong()).orElseThrow();
    }

    /** Those that were started. */
    Map<String, ProcessId> services() {
        return servicesJson().propertyStream().map(Map.Entry::getKey).collect(toMap(name -> name, this::service));
    }

    Actuator actuator(String name) {
        return new Actuator(servicesJson().at("/" + name + "/actuator").asText());
    }

    /** A further process with the service's command line, which the caller ends. */
    Process startAnother(String service, Path log, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(new ProcessGroup(directory)
                .state().declared().stream()
                        .filter(spec -> spec.name().equals(service))
                        .findFirst()
                        .orElseThrow()
                        .command());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    void awaitLeading(String service) {
        eventually(() -> assertThat(actuator(service).readiness()).contains("running"));
    }

    /** Returns once a new process of the service leads and has made a pass. */
    void restart(String service, Consumer<ProcessId> end) {
        ProcessId old = service(service);
        end.accept(old);
        awaitSuccessor(service, old);
    }

    /** Waits until another process of the service leads and has made a pass, if it has anything to pass over. */
    void awaitSuccessor(String service, ProcessId old) {
        eventually(() -> {
            assertThat(service(service)).isNotEqualTo(old);
            if (service.equals(HOSTS)) {
                assertThat(actuator(service).isLeading()).isTrue();
            } else {
                assertThat(actuator(service).get("/prometheus")).contains("hostplane_reconcile_seconds_count");
            }
        });
    }

    ProcessGroup guest(ClusterHandle cluster) {
        return new ProcessGroup(
                directory.resolve("guests").resolve(cluster.controlPlaneNamespace() + "_" + cluster.name()));
    }

    /** The four processes of a guest. */
    List<ProcessId> processesOf(ClusterHandle cluster) {
        ProcessGroup guest = guest(cluster);
        return guest.state().declared().stream()
                .map(spec -> guest.running(spec.name()).orElseThrow())
                .toList();
    }

    /** The processes that work in a directory, according to the kernel and not to our own records. */
    static List<Long> processesIn(Path directory) {
        return ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(pid -> {
                    try {
                        return Files.readSymbolicLink(Path.of("/proc/" + pid + "/cwd"))
                                .toString()
                                .startsWith(directory.toString());
                    } catch (IOException e) {
                        return false;
                    }
                })
                .toList();
    }

    String log(String name) {
        return PrivateFiles.read(directory.resolve("logs/" + name + ".log")).orElseThrow();
    }

    @Override
    public void close() {
        if (management != null) {
            management.close();
        }
        Runtime.getRuntime().removeShutdownHook(onExit);
        purge();
    }

    private void purge() {
        down("--purge").succeeded();
        PrivateFiles.delete(root);
    }

    private JsonNode servicesJson() {
        try {
            return new ObjectMapper()
                    .readTree(directory.resolve("services.json").toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
