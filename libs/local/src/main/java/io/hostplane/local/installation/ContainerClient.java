package io.hostplane.local.installation;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.local.LocalException;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.management.ManagementCluster;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.local.process.StartupDeadline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Gives the user on the host the kubeconfigs of an installation that runs in containers. */
public final class ContainerClient {
    private final Installation installation;
    private final ClusterReader clusters;
    private final Distribution distribution;
    private final Consumer<String> progress;

    public ContainerClient(
            Installation installation, ClusterReader clusters, Distribution distribution, Consumer<String> progress) {
        this.installation = installation;
        this.clusters = clusters;
        this.distribution = distribution;
        this.progress = progress;
    }

    /** Writes the management kubeconfig first, so that the user can inspect a demo cluster that fails. */
    public void handOver(Path kubeconfigs, boolean demo) {
        Path source = installation.directory().resolve(ManagementCluster.ADMIN_KUBECONFIG);
        String management = PrivateFiles.read(source)
                .orElseThrow(() -> new LocalException(source + " does not exist. Start the container 'management'."));
        give(kubeconfigs, ManagementCluster.ADMIN_KUBECONFIG, management);
        try (KubernetesClient client = LocalClients.open(management, "hostplane-cli")) {
            // The recorded process IDs belong to other containers, so their activity cannot be seen here.
            StartupDeadline deadline = StartupDeadline.blind();
            new StaleStatuses(client, installation, clusters).awaitNone(progress, deadline);
            if (demo) {
                new Demo(client, installation, clusters, progress, "set HOSTPLANE_DEMO=false")
                        .bringUp(ManifestReader.read(distribution.example()), deadline)
                        .kubeconfig()
                        .ifPresent(kubeconfig -> give(kubeconfigs, Demo.KUBECONFIG, kubeconfig));
            }
        }
    }

    /** Writes a file that only the directory's owner can read. Docker Desktop maps owners itself, so there they already match. */
    private static void give(Path directory, String name, String content) {
        Path file = PrivateFiles.write(directory.resolve(name), content);
        try {
            for (String id : List.of("unix:uid", "unix:gid")) {
                Object owner = Files.getAttribute(directory, id);
                if (!owner.equals(Files.getAttribute(file, id))) {
                    Files.setAttribute(file, id, owner);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
