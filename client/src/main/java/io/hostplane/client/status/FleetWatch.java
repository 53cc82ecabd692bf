package io.hostplane.client.status;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.client.Pause;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ClusterPhase;
import io.hostplane.client.fleet.ClusterSummary;
import io.hostplane.client.fleet.Unstructured;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Watches clusters and node pools, and reports each summary that changes. */
final class FleetWatch {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

    private final Management management;
    private final String namespace;
    private final AtomicBoolean changed = new AtomicBoolean(true);
    private List<ClusterSummary> last;

    FleetWatch(Management management, String namespace, List<ClusterSummary> shown) {
        this.management = management;
        this.namespace = namespace;
        this.last = shown;
    }

    /** Runs until the thread is interrupted. */
    void run(Consumer<List<ClusterSummary>> listener) {
        Supplier<List<Unstructured>> clusters = follow(HostedCluster.class);
        Supplier<List<Unstructured>> pools = follow(NodePool.class);
        while (true) {
            if (changed.getAndSet(false)) {
                List<ClusterSummary> now = ClusterSummary.ofAll(clusters.get(), pools.get());
                Set<ClusterSummary> known = Set.copyOf(last);
                Set<String> present = now.stream().map(ClusterSummary::key).collect(toSet());
                listener.accept(Stream.concat(
                                now.stream().filter(row -> !known.contains(row)),
                                last.stream()
                                        .filter(row -> !present.contains(row.key()))
                                        .map(row -> new ClusterSummary(
                                                row.namespace(),
                                                row.name(),
                                                ClusterPhase.DELETING,
                                                "",
                                                "",
                                                0,
                                                0,
                                                "",
                                                "It is gone.")))
                        .toList());
                last = now;
            }
            Pause.of(POLL_INTERVAL);
        }
    }

    private Supplier<List<Unstructured>> follow(Class<? extends HasMetadata> kind) {
        var resources =
                management.client().genericKubernetesResources(ResourceDefinitionContext.fromResourceType(kind));
        SharedIndexInformer<GenericKubernetesResource> informer = (namespace.isEmpty()
                        ? resources.inAnyNamespace()
                        : resources.inNamespace(namespace))
                .inform(new ResourceEventHandler<>() {
                    @Override
                    public void onAdd(GenericKubernetesResource object) {
                        changed.set(true);
                    }

                    @Override
                    public void onUpdate(GenericKubernetesResource before, GenericKubernetesResource after) {
                        changed.set(true);
                    }

                    @Override
                    public void onDelete(GenericKubernetesResource object, boolean finalStateUnknown) {
                        changed.set(true);
                    }
                });
        return () -> informer.getStore().list().stream()
                .map(object -> new Unstructured(Management.JSON.valueToTree(object)))
                .toList();
    }
}
