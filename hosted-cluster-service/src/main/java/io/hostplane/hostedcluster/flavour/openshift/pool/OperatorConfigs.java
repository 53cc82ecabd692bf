package io.hostplane.hostedcluster.flavour.openshift.pool;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Watches the ConfigMaps that a release's operators write for workers, with one informer for each label. */
final class OperatorConfigs {
    static final String CORE = Metadata.GROUP + "/core-ignition-config";
    static final String TUNED = Metadata.GROUP + "/nto-generated-machine-config";
    static final String PROFILE_STATUS = Metadata.GROUP + "/nto-generated-performance-profile-status";

    private static final String BY_NAMESPACE = "by-control-plane-namespace";

    private OperatorConfigs() {}

    static List<EventSource<?, NodePool>> eventSources(EventSourceContext<NodePool> context) {
        IndexerResourceCache<NodePool> pools = context.getPrimaryCache();
        pools.addIndexer(
                BY_NAMESPACE,
                pool -> pool.getSpec() == null
                        ? List.of()
                        : List.of(pool.getMetadata().getNamespace() + "-"
                                + pool.getSpec().clusterName().replace('.', '-')));
        return List.of(informer(context, CORE), informer(context, TUNED), informer(context, PROFILE_STATUS));
    }

    /** Returns the pool's ConfigMaps that have the label, sorted by name. */
    static List<ConfigMap> read(Context<NodePool> context, String label, PoolInput input) {
        var cache = (InformerEventSource<ConfigMap, NodePool>)
                context.eventSourceRetriever().getEventSourceFor(ConfigMap.class, label);
        return cache.byIndex(BY_NAMESPACE, input.namespace()).stream()
                .filter(config -> isFor(input.pool(), config, label))
                .sorted(Comparator.comparing(Metadata::key))
                .toList();
    }

    private static EventSource<ConfigMap, NodePool> informer(EventSourceContext<NodePool> context, String label) {
        InformerEventSource<ConfigMap, NodePool> informer = new InformerEventSource<>(
                InformerEventSourceConfiguration.from(ConfigMap.class, NodePool.class)
                        .withName(label)
                        .withLabelSelector(label + "=true")
                        .withSecondaryToPrimaryMapper(config ->
                                context
                                        .getPrimaryCache()
                                        .byIndex(
                                                BY_NAMESPACE,
                                                config.getMetadata().getNamespace())
                                        .stream()
                                        .filter(pool -> isFor(pool, config, label))
                                        .map(ResourceID::fromResource)
                                        .collect(Collectors.toSet()))
                        // With this, the SDK keeps no index of its own, which would miss the pools that come later.
                        .withPrimaryToSecondaryMapper(pool -> Set.of())
                        .build(),
                context);
        informer.addIndexer(BY_NAMESPACE, config -> List.of(config.getMetadata().getNamespace()));
        return informer;
    }

    private static boolean isFor(NodePool pool, ConfigMap config, String label) {
        return label.equals(CORE)
                || Metadata.label(config, BootNames.NODE_POOL)
                        .filter(pool.getMetadata().getName()::equals)
                        .isPresent();
    }
}
