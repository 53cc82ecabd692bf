package io.hostplane.local.installation;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads HostedClusters for {@link Startup}. The caller supplies it, because this module does not depend on the client module. */
public interface ClusterReader {
    /** Throws if the resource exists but does not fit the model. */
    Optional<HostedCluster> get(KubernetesClient management, String namespace, String name);

    /** Returns the clusters of all namespaces that fit the model, and tells the consumer of each other one. */
    List<HostedCluster> list(KubernetesClient management, Consumer<String> unreadable);

    /** Returns whether a problem keeps hosted-cluster-service from passing the spec on to the control plane. */
    boolean isStuck(HostedCluster cluster);
}
