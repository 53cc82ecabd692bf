package io.hostplane.hostedcluster.nodepool.machine;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.TransformingItemStore;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The Machines and MachineSets that Cluster API has for one pool, in the order of their names. */
public record PoolMachines(List<ExternalResource> machines, List<ExternalResource> sets) {
    private static final String BY_POOL = "pool";

    /** Call this only if Cluster API is served. */
    public static List<EventSource<?, NodePool>> eventSources(
            EventSourceContext<NodePool> context, CapiVersion version) {
        return List.of(eventSource(context, version.machine()), eventSource(context, version.machineSet()));
    }

    /** Reads the cache. Anyone can write the annotation that names a pool, so only the control plane's namespace counts. */
    public static PoolMachines of(Context<NodePool> context, CapiVersion version, String namespace) {
        return new PoolMachines(
                cached(context, version.machine(), namespace), cached(context, version.machineSet(), namespace));
    }

    /** The user data that a machine is booting from, or that a set may make another from. */
    public Set<String> bootableUserData() {
        return Stream.concat(
                        machines.stream()
                                .filter(machine -> !machine.status().has("nodeRef") && !machine.isMarkedForDeletion())
                                .map(machine -> userData(machine.spec())),
                        sets.stream()
                                .filter(set -> set.spec().path("replicas").asInt() > 0)
                                .map(set -> userData(set.spec().at("/template/spec"))))
                .collect(toSet());
    }

    public Set<String> heldUserData() {
        return machines.stream().map(machine -> userData(machine.spec())).collect(toSet());
    }

    static String userData(JsonNode machineSpec) {
        return machineSpec.at("/bootstrap/dataSecretName").asText();
    }

    private static <T extends ExternalResource> EventSource<T, NodePool> eventSource(
            EventSourceContext<NodePool> context, Class<T> kind) {
        InformerEventSource<T, NodePool> source = new InformerEventSource<>(
                InformerEventSourceConfiguration.from(kind, NodePool.class)
                        .withName(kind.getSimpleName())
                        .withLabelSelector(ClusterApi.CLUSTER_LABEL)
                        .withItemStore(new TransformingItemStore<T>(PoolMachines::stripped))
                        .withPrimaryToSecondaryMapper(pool -> Set.of())
                        .withSecondaryToPrimaryMapper(object -> Metadata.annotation(object, BootNames.NODE_POOL)
                                .map(key -> key.split("/", 2))
                                .filter(parts -> parts.length == 2)
                                .map(parts -> Set.of(new ResourceID(parts[1], parts[0])))
                                .orElse(Set.of()))
                        .build(),
                context);
        source.addIndexer(
                BY_POOL,
                object -> Metadata.annotation(object, BootNames.NODE_POOL).stream()
                        .toList());
        return source;
    }

    private static <T extends ExternalResource> T stripped(T object) {
        object.getMetadata().setManagedFields(List.of());
        return object;
    }

    private static <T extends ExternalResource> List<ExternalResource> cached(
            Context<NodePool> context, Class<T> kind, String namespace) {
        return context.eventSourceRetriever().getEventSourcesFor(kind).stream()
                .filter(source -> source.name().equals(kind.getSimpleName()))
                .flatMap(source -> ((InformerEventSource<T, NodePool>) source)
                        .byIndex(BY_POOL, Metadata.key(context.getPrimaryResource())).stream())
                .filter(object -> namespace.equals(object.getMetadata().getNamespace()))
                .sorted(Comparator.comparing(Metadata::key))
                .map(ExternalResource.class::cast)
                .toList();
    }
}
