package io.hostplane.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.client.connection.TypedResources;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.installation.ClusterReader;
import io.hostplane.text.KubernetesJson;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Lets a local installation read HostedClusters as the other commands do. */
final class ClientClusterReader implements ClusterReader {
    @Override
    public Optional<HostedCluster> get(KubernetesClient management, String namespace, String name) {
        return TypedResources.get(management, HostedCluster.class, namespace, name);
    }

    @Override
    public List<HostedCluster> list(KubernetesClient management, Consumer<String> unreadable) {
        return TypedResources.list(management, HostedCluster.class, unreadable);
    }

    @Override
    public boolean isStuck(HostedCluster cluster) {
        return new Unstructured(KubernetesJson.SHARED.convertValue(cluster, JsonNode.class)).isStuck();
    }
}
