package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.EndpointAddressBuilder;
import io.fabric8.kubernetes.api.model.Endpoints;
import io.fabric8.kubernetes.api.model.EndpointsBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.discovery.v1.EndpointSlice;
import io.fabric8.kubernetes.api.model.discovery.v1.EndpointSliceBuilder;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.value.Host;
import io.hostplane.api.value.IpFamily;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where the guest's own {@code kubernetes} Service must lead. The API server cannot say so itself: it would give one IP
 * and its own port.
 *
 * @param family that of the Service, which follows the first service range
 */
record ServiceTarget(List<Host> hosts, int port, IpFamily family) {
    private static final String NAME = "kubernetes";

    static ServiceTarget of(PodSettings settings, Publisher.Published apiServer, List<Pod> readyPods, IpFamily family) {
        Publication publication = apiServer.publication();
        int publishedPort = apiServer.requireAddress().port();
        if (settings.advertiseAddress().isPresent()) {
            return new ServiceTarget(
                    List.of(settings.advertiseAddress().get()),
                    settings.advertisePort().orElse(publishedPort),
                    family);
        }
        if (publication.type() == ServicePublishing.Type.LOAD_BALANCER) {
            // The load balancer's own addresses work before the user's DNS name does.
            List<Host> balancers = Publication.loadBalancerHosts(apiServer.service());
            return new ServiceTarget(
                    balancers.isEmpty() ? publication.host().stream().toList() : balancers, publishedPort, family);
        }
        Optional<Host> published = publication
                .host()
                .filter(host -> publication.type() == ServicePublishing.Type.NODE_PORT && host.isRoutable());
        List<Host> nodes = readyPods.stream()
                .flatMap(pod -> pod.getStatus().getHostIPs().stream())
                .flatMap(node -> Host.parse(node.getIp()).stream())
                .toList();
        return new ServiceTarget(
                published.map(List::of).orElse(nodes), Publication.nodePortOf(apiServer.service()), family);
    }

    /** The IP addresses, in order. Throws a {@link Problem} if there is none that the Service could use. */
    List<String> resolve(Function<Host, List<Host>> dns) {
        List<String> addresses = hosts.stream()
                .flatMap(host -> host.family().isPresent() ? Stream.of(host) : dns.apply(host).stream())
                .filter(address -> address.isRoutable() && address.family().equals(Optional.of(family)))
                .map(Host::toString)
                .distinct()
                .sorted()
                .toList();
        if (addresses.isEmpty()) {
            throw new Problem(
                    Reasons.NO_SERVICE_ENDPOINT,
                    "The guest's pods cannot reach its API server: its Service default/kubernetes is %s, and %s gives no such address. Add one in DNS, or set spec.networking.apiServer.advertiseAddress."
                            .formatted(family, hosts));
        }
        return addresses;
    }

    EndpointSlice slice(List<String> addresses) {
        EndpointSliceBuilder slice = new EndpointSliceBuilder()
                .withNewMetadata()
                .withNamespace("default")
                .withName(NAME)
                .addToLabels("kubernetes.io/service-name", NAME)
                .endMetadata()
                .withAddressType(family.toString())
                .addNewPort(null, "https", port, "TCP");
        addresses.forEach(address -> slice.addNewEndpoint()
                .withAddresses(address)
                .withNewConditions(true, null, null)
                .endEndpoint());
        return slice.build();
    }

    /** The same addresses as Endpoints, for programs that do not read EndpointSlices. */
    Endpoints endpoints(List<String> addresses) {
        return new EndpointsBuilder()
                .withNewMetadata()
                .withNamespace("default")
                .withName(NAME)
                .addToLabels("endpointslice.kubernetes.io/skip-mirror", "true")
                .endMetadata()
                .addNewSubset()
                .withAddresses(addresses.stream()
                        .map(address ->
                                new EndpointAddressBuilder().withIp(address).build())
                        .toList())
                .addNewPort(null, "https", port, "TCP")
                .endSubset()
                .build();
    }
}
