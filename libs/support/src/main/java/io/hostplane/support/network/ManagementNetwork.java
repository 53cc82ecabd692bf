package io.hostplane.support.network;

import io.hostplane.api.value.Cidr;
import java.util.List;
import java.util.stream.Stream;

/**
 * The management cluster's addresses.
 *
 * @param presumedPods ranges that hold a pod, where the cluster does not say how far they reach
 * @param presumedServices the same for Services
 * @param openShift whether it is OpenShift, which publishes its whole ranges and has a DNS of its own
 */
public record ManagementNetwork(
        List<Cidr> apiServers,
        List<Cidr> nodes,
        List<Cidr> pods,
        List<Cidr> services,
        List<Cidr> presumedPods,
        List<Cidr> presumedServices,
        boolean openShift) {
    public static final ManagementNetwork NONE =
            new ManagementNetwork(List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), false);

    private static final Cidr KUBEADM_SERVICES = Cidr.parse("10.96.0.0/12").orElseThrow();
    private static final int USUAL_IPV4_PREFIX = 16;
    private static final int USUAL_IPV6_PREFIX = 56;

    public ManagementNetwork {
        apiServers = Cidr.merged(apiServers);
        nodes = Cidr.merged(nodes);
        pods = Cidr.merged(pods);
        services = Cidr.merged(services);
        presumedPods = Cidr.merged(presumedPods);
        presumedServices = Cidr.merged(presumedServices);
    }

    public List<Cidr> presumed() {
        return Cidr.merged(
                Stream.concat(presumedPods.stream(), presumedServices.stream()).toList());
    }

    /** The Services' ranges, whether known or presumed. */
    public List<Cidr> serviceRanges() {
        return Cidr.merged(
                Stream.concat(services.stream(), presumedServices.stream()).toList());
    }

    public boolean hasIpv6() {
        return Stream.concat(known().stream(), presumed().stream()).anyMatch(Cidr::isIpv6);
    }

    /** All but the presumed ranges. */
    public List<Cidr> known() {
        return Cidr.merged(Stream.of(apiServers, nodes, pods, services)
                .flatMap(List::stream)
                .toList());
    }

    /**
     * Presumes a range of the usual size around each pod that lies outside its node's range, and each Service outside the
     * known ones. Calico and the clouds' plugins ignore the nodes' ranges, and Kubernetes publishes the Services' from 1.33 on.
     */
    public ManagementNetwork presuming(List<Cidr> strayPods, List<Cidr> serviceAddresses) {
        Stream<Cidr> ofPods = strayPods.stream().map(ManagementNetwork::usualRange);
        Stream<Cidr> ofServices = serviceAddresses.stream()
                .filter(address -> services.stream().noneMatch(range -> range.contains(address)))
                .map(address ->
                        address.host(0).equals(KUBEADM_SERVICES.firstHost()) ? KUBEADM_SERVICES : usualRange(address));
        return new ManagementNetwork(
                apiServers, nodes, pods, services, ofPods.toList(), ofServices.toList(), openShift);
    }

    private static Cidr usualRange(Cidr address) {
        return address.widenedTo(address.isIpv6() ? USUAL_IPV6_PREFIX : USUAL_IPV4_PREFIX);
    }
}
