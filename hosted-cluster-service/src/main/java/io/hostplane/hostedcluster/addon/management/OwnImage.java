package io.hostplane.hostedcluster.addon.management;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Threads;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.fleet.InstallationProperties;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Learns from its pod's status which image this replica runs. The start does not wait for it. */
@Component
public final class OwnImage implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OwnImage.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /**
     * A container image.
     *
     * @param id its name by digest
     */
    public record Image(String name, String id) {}

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("own-image"));
    private final Resource<Pod> pod;
    private final Set<String> containers;
    private final long deadline;
    private volatile Optional<Image> image = Optional.empty();

    OwnImage(
            KubernetesClient client,
            OperatorNamespace operatorNamespace,
            InstallationProperties properties,
            ServiceIdentity identity) {
        this.pod = client.pods()
                .inNamespace(operatorNamespace.namespace())
                .withName(properties.podName().isEmpty() ? "none" : properties.podName());
        this.containers = Set.of(identity.service(), "operator");
        this.deadline = System.nanoTime() + properties.imageDeadline().toNanos();
        if (!properties.podName().isEmpty()) {
            timer.execute(this::poll);
        }
    }

    /** Empty outside a pod. */
    public Optional<Image> get() {
        return image;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It throws nothing.
    private void poll() {
        String obstacle = "its status names none";
        try {
            image = Stream.ofNullable(pod.require().getStatus())
                    .flatMap(status -> status.getContainerStatuses().stream())
                    .filter(status -> containers.contains(status.getName())
                            && !requireNonNullElse(status.getImageID(), "").isEmpty())
                    .map(status ->
                            new Image(status.getImage(), status.getImageID().replaceFirst("^docker-pullable://", "")))
                    .findFirst();
        } catch (RuntimeException e) {
            obstacle = Problem.explain(e);
        }
        if (image.isEmpty() && System.nanoTime() - deadline < 0) {
            timer.schedule(this::poll, PAUSE.toMillis(), TimeUnit.MILLISECONDS);
            return;
        }
        if (image.isEmpty()) {
            LOG.warn(
                    "Cannot learn this replica's image from the pod that hostplane.installation.pod-name names: {}",
                    obstacle);
        }
        timer.shutdown();
    }
}
