package io.hostplane.local.installation;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.local.LocalException;
import io.hostplane.local.files.LockFile;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.install.ProgramInstaller;
import io.hostplane.local.management.AdmissionPolicies;
import io.hostplane.local.management.CrdInstaller;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.management.ManagementCluster;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.local.management.ServiceRoles;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.ProcessSupervisor;
import io.hostplane.local.process.StartupDeadline;
import io.hostplane.local.programs.Program;
import io.hostplane.local.programs.UserCache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Brings an installation up, or leaves it as it was found. */
public final class Startup {
    /**
     * What the user asked for.
     *
     * @param crds to install in place of ours
     * @param properties changes to the remembered ones
     * @param timeout for the whole start, once the programs are installed
     */
    public record Request(
            boolean demo, List<CustomResourceDefinition> crds, Map<String, String> properties, Duration timeout) {}

    private static final List<String> FOR_THE_DEMO = List.of("hosted-cluster-service", "control-plane-service");

    private final Installation installation;
    private final ClusterReader clusters;
    private final ProcessGroup processes;
    private final Distribution distribution;
    private final UserCache cache;
    private final Consumer<String> progress;

    public Startup(
            Installation installation,
            ClusterReader clusters,
            Distribution distribution,
            UserCache cache,
            Consumer<String> progress) {
        this.installation = installation;
        this.clusters = clusters;
        this.processes = installation.processes();
        this.distribution = distribution;
        this.cache = cache;
        this.progress = progress;
    }

    /** Returns whether the demo cluster is hibernated. */
    public boolean run(Request request) {
        UserProperties properties =
                UserProperties.load(installation.directory()).with(request.properties());
        if (request.demo() && !properties.services().containsAll(FOR_THE_DEMO)) {
            throw new LocalException("The demo cluster needs %s. Take them out of %s, or add --no-demo."
                    .formatted(String.join(" and ", FOR_THE_DEMO), UserProperties.WITHOUT));
        }
        installation.create();
        Path programs = ProgramInstaller.of(cache, System.getenv()).install(UserCache.DEFAULT_VERSION, progress);
        try (LockFile ignored = installation.lock();
                Interruption interruption = new Interruption()) {
            List<ProcessSpec> before = processes.state().declared();
            boolean wasUp = before.stream()
                    .anyMatch(spec -> processes.running(spec.name()).isPresent());
            try {
                return start(request, properties, programs);
            } catch (RuntimeException e) {
                interruption.clear();
                undo(before, wasUp);
                throw e;
            }
        }
    }

    private boolean start(Request request, UserProperties properties, Path programs) {
        StartupDeadline deadline = installation.startupDeadline(request.timeout());
        processes.stop(Installation.SUPERVISOR);
        ManagementCluster management = new ManagementCluster(processes, programs, PortRegistry.in(cache.directory()));
        Services services = new Services(processes, distribution, cache);
        List<ProcessSpec> specs = new ArrayList<>(management.prepare(properties.audit()));
        specs.addAll(services.prepare(management, properties));
        processes.declare(specs);
        linkKubectl(programs);

        ProcessSupervisor supervisor = new ProcessSupervisor(processes);
        boolean demoIsHibernated = false;
        progress.accept("Starting the management cluster");
        supervisor.startAndAwait(List.of(ManagementCluster.ETCD, ManagementCluster.API_SERVER), deadline);
        try (KubernetesClient client = LocalClients.open(management.adminKubeconfig(), "hostplane-cli")) {
            progress.accept("Installing the CRDs and the services' roles");
            CrdInstaller crds = new CrdInstaller(client, deadline);
            crds.replace(request.crds());
            crds.installOurs();
            AdmissionPolicies.install(client);
            Services.NAMES.forEach(new ServiceRoles(client, properties.leaseNamespace(), deadline)::grant);

            progress.accept("Starting "
                    + (properties.services().isEmpty() ? "no service" : String.join(", ", properties.services())));
            // The controller manager starts after the CRDs exist, because its garbage collector looks for new kinds
            // only twice a minute.
            startControllers(supervisor, properties.services(), deadline);
            processes.start(Installation.SUPERVISOR);
            installation.publishServices();
            new StaleStatuses(client, installation, clusters).awaitNone(progress, deadline);
            if (request.demo()) {
                Demo.Outcome demo = new Demo(client, installation, clusters, progress, "add --no-demo")
                        .bringUp(ManifestReader.read(distribution.example()), deadline);
                demo.kubeconfig()
                        .ifPresent(kubeconfig ->
                                PrivateFiles.write(installation.directory().resolve(Demo.KUBECONFIG), kubeconfig));
                demoIsHibernated = demo.hibernated();
            }
        }
        properties.save(installation.directory());
        services.removeUnused();
        return demoIsHibernated;
    }

    /**
     * Starts about one service per core at a time. A starting JVM keeps a core busy, so more would be no faster, and a failure would leave
     * more to stop.
     */
    private static void startControllers(
            ProcessSupervisor supervisor, List<String> services, StartupDeadline deadline) {
        int atOnce = Math.max(2, Runtime.getRuntime().availableProcessors());
        for (int first = 0; first == 0 || first < services.size(); first += atOnce) {
            Stream<String> next = services.stream().skip(first).limit(atOnce);
            supervisor.startAndAwait(
                    Stream.concat(Stream.of(ManagementCluster.CONTROLLER_MANAGER), next)
                            .toList(),
                    deadline);
        }
    }

    private void undo(List<ProcessSpec> before, boolean wasUp) {
        if (!wasUp) {
            progress.accept("Stopping what was started");
            installation.stop();
            return;
        }
        progress.accept("Going back to what ran before");
        processes.stop(Installation.SUPERVISOR);
        processes.declare(before);
        processes.start(Installation.SUPERVISOR);
    }

    private void linkKubectl(Path programs) {
        Path link = Program.KUBECTL.in(
                PrivateFiles.createDirectory(installation.directory().resolve("bin")));
        try {
            Files.deleteIfExists(link);
            Files.createSymbolicLink(link, Program.KUBECTL.in(programs));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
