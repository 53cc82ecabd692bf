package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads what workloads must know of the management cluster. */
final class ManagementClusterReader {

    private final KubernetesClient client;
    private final ApiDiscovery discovery;

    ManagementClusterReader(KubernetesClient client, ApiDiscovery discovery) {
        this.client = client;
        this.discovery = discovery;
    }

    /** HyperShift gives each namespace a user of its own, and the volumes of a cluster taken over belong to that one. */
    OptionalLong podUser(Optional<Namespace> namespace) {
        if (discovery.serves(ExternalResource.SecurityConstraints.class)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(namespace
                .flatMap(found -> Metadata.annotation(found, Metadata.GROUP + "/default-security-context-uid"))
                .filter(user -> user.matches("[1-9]\\d{0,8}"))
                .map(Long::parseLong)
                .orElse(OpenShiftInputs.DEFAULT_USER));
    }

    Optional<String> ingressDomain() {
        if (!discovery.serves(ExternalResource.OpenShiftIngress.class)) {
            return Optional.empty();
        }
        return Optional.ofNullable(client.resources(ExternalResource.OpenShiftIngress.class)
                        .withName("cluster")
                        .get())
                .map(ingress -> ingress.spec().path("domain").textValue());
    }
}
