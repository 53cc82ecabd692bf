package io.hostplane.controlplane.process;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.local.process.PortRegistry;
import java.io.File;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes a guest whose HostedControlPlane was deleted, and whose HostedCluster went before a new one was made. */
final class ReleasedGuests {
    private static final Logger LOG = LoggerFactory.getLogger(ReleasedGuests.class);

    private final Path root;
    private final PortRegistry ports;
    private final KubernetesClient client;
    private final Leadership leadership;

    ReleasedGuests(Path root, PortRegistry ports, KubernetesClient client, Leadership leadership) {
        this.root = root;
        this.ports = ports;
        this.client = client;
        this.leadership = leadership;
    }

    void sweep() {
        for (File entry : requireNonNullElse(root.toFile().listFiles(File::isDirectory), new File[0])) {
            try {
                GuestDirectory guest = new GuestDirectory(entry.toPath());
                if (guest.releasedBy()
                                .filter(cluster -> !HostedClusters.stays(client, cluster))
                                .isPresent()
                        && leadership.isLeading()) {
                    guest.processes().destroy(ports);
                }
            } catch (RuntimeException e) {
                LOG.debug("Cannot check {}: {}", entry, Problem.explain(e));
            }
        }
    }
}
