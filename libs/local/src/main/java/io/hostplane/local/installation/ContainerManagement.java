package io.hostplane.local.installation;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.local.LocalException;
import io.hostplane.local.files.LockFile;
import io.hostplane.local.install.ProgramInstaller;
import io.hostplane.local.management.AdmissionPolicies;
import io.hostplane.local.management.CrdInstaller;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.management.ManagementCluster;
import io.hostplane.local.management.ServiceRoles;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessSupervisor;
import io.hostplane.local.process.StartupDeadline;
import io.hostplane.local.programs.UserCache;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Runs an installation's management cluster in the foreground, for services that other containers run. */
public final class ContainerManagement {
    private final Installation installation;
    private final ProcessGroup processes;
    private final UserCache cache;
    private final Consumer<String> progress;

    public ContainerManagement(Installation installation, UserCache cache, Consumer<String> progress) {
        this.installation = installation;
        this.processes = installation.processes();
        this.cache = cache;
        this.progress = progress;
    }

    /** Serves until SIGTERM, and then stops the cluster in order. */
    public void run(int port, Runnable onReady) {
        installation.create();
        try (LockFile ignored = installation.lock();
                Interruption interruption = new Interruption()) {
            try {
                start(port);
                progress.accept("The management cluster is ready on port " + port);
                onReady.run();
                Supervisor.run(installation);
            } catch (LocalException e) {
                if (!Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            } finally {
                interruption.clear();
                progress.accept("Stopping the management cluster");
                processes.stopAll();
            }
        }
    }

    private void start(int port) {
        // The cache is on the volume, so guests keep their programs when a newer image brings another version.
        Path programs = ProgramInstaller.of(cache, System.getenv()).install(UserCache.DEFAULT_VERSION, progress);
        ManagementCluster management =
                ManagementCluster.onEveryAddress(processes, programs, PortRegistry.in(cache.directory()), port);
        processes.declare(management.prepare(false));

        ProcessSupervisor supervisor = new ProcessSupervisor(processes);
        progress.accept("Starting the management cluster");
        supervisor.startAndAwait(List.of(ManagementCluster.ETCD, ManagementCluster.API_SERVER));
        try (KubernetesClient client = LocalClients.open(management.adminKubeconfig(), "hostplane-cli")) {
            progress.accept("Installing the CRDs and the services' roles");
            new CrdInstaller(client, StartupDeadline.with(processes)).installOurs();
            AdmissionPolicies.install(client);
            Services.NAMES.forEach(new ServiceRoles(
                    client, UserProperties.DEFAULT_LEASE_NAMESPACE, StartupDeadline.with(processes))::grant);
        }
        supervisor.startAndAwait(List.of(ManagementCluster.CONTROLLER_MANAGER));
    }
}
