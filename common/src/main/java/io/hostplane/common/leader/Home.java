package io.hostplane.common.leader;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClient;

/** Where the service is installed: the namespace of its Lease. */
public record Home(String namespace) {
    static Home of(LeaderElectionProperties properties, KubernetesClient client) {
        return new Home(
                requireNonNullElse(properties.namespace(), requireNonNullElse(client.getNamespace(), "default")));
    }
}
