package io.hostplane.hostedcluster.addon.scheduling.serving;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds out whether a cluster that a node or a claim names is gone. Nodes are then deleted, so the API server must confirm it. */
public final class Departures {
    private static final String KEY = "[-a-z0-9]+/[-.a-z0-9]+";

    private final KubernetesClient client;
    private final Map<String, Boolean> gone = new HashMap<>();

    public Departures(KubernetesClient client, List<HostedCluster> cached) {
        this.client = client;
        cached.forEach(cluster -> gone.put(Metadata.key(cluster), false));
    }

    /** Takes a {@code namespace/name}, and returns false for any other text. */
    public boolean hasGone(String cluster) {
        return cluster.matches(KEY)
                && gone.computeIfAbsent(cluster, key -> {
                    String[] parts = key.split("/", 2);
                    return client.resources(HostedCluster.class)
                                    .inNamespace(parts[0])
                                    .withName(parts[1])
                                    .get()
                            == null;
                });
    }
}
