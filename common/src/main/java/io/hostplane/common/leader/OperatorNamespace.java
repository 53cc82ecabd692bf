package io.hostplane.common.leader;

import io.hostplane.common.election.LeaderElectionProperties;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClient;

/** Where the service is installed: the namespace of its Lease. */
public record OperatorNamespace(String namespace) {
    static OperatorNamespace of(LeaderElectionProperties properties, KubernetesClient client) {
        return new OperatorNamespace(
                requireNonNullElse(properties.namespace(), requireNonNullElse(client.getNamespace(), "default")));
    }
}
