package io.hostplane.hostedcluster.addon.scheduling.serving;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.schema.Syntax;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.cache.Watched;
import io.hostplane.pki.Sha256;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;

/**
 * A cluster's claim on a pair of nodes. It is a ConfigMap named after the pair, so only one cluster can create it. It is created
 * before any node of the pair is labelled, and outlives the nodes.
 *
 * @param cluster its {@code namespace/name}
 */
public record Claim(String pair, String cluster, ConfigMap stored) {
    private static final String LABEL = Metadata.GROUP + "/pairlabel";
    private static final String NAMESPACE_KEY = "clusterNamespace";
    private static final String NAME_KEY = "clusterName";

    /** A controller that calls {@link #cached} must register this event source. */
    public static <P extends HasMetadata> EventSource<?, P> eventSource(EventSourceContext<P> context) {
        return new Watched<>(
                context,
                ConfigMap.class,
                context.getClient()
                        .configMaps()
                        .inNamespace(Placeholders.NAMESPACE)
                        .withLabel(LABEL));
    }

    public static List<Claim> cached(Context<?> context) {
        return Watched.all(context, ConfigMap.class).stream().map(Claim::read).toList();
    }

    static Claim of(String pair, HostedCluster cluster) {
        // A label's value may hold what a name may not.
        String name = pair.matches(Syntax.DNS_SUBDOMAIN)
                ? pair
                : "pair-" + Sha256.of(pair).substring(0, 32);
        return read(new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(Placeholders.NAMESPACE)
                .withName(name)
                .addToLabels(LABEL, pair)
                .endMetadata()
                .addToData(NAMESPACE_KEY, cluster.getMetadata().getNamespace())
                .addToData(NAME_KEY, cluster.getMetadata().getName())
                .build());
    }

    /** Returns whether the cluster holds the pair now. It asks the API server, since the cache may lack a recent claim. */
    boolean take(KubernetesClient client) {
        List<Claim> rivals =
                client.configMaps().inNamespace(Placeholders.NAMESPACE).withLabel(LABEL).list().getItems().stream()
                        .map(Claim::read)
                        .filter(other -> other.pair.equals(pair) || other.cluster.equals(cluster))
                        .toList();
        if (rivals.isEmpty()) {
            Placeholders.createNamespace(client);
            client.resource(stored).create();
        }
        return rivals.stream().allMatch(other -> other.pair.equals(pair) && other.cluster.equals(cluster));
    }

    private static Claim read(ConfigMap stored) {
        return new Claim(
                Metadata.label(stored, LABEL).orElseThrow(),
                stored.getData().getOrDefault(NAMESPACE_KEY, "") + "/"
                        + stored.getData().getOrDefault(NAME_KEY, ""),
                stored);
    }
}
