package io.hostplane.support.network;

import io.hostplane.api.value.Cidr;
import io.hostplane.common.tenant.TenantProperties;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Where a tenant's requests may go: anywhere but to the management cluster and to link-local addresses. A control
 * plane's {@link EgressPolicy} and the services' own requests for a tenant both follow this rule.
 */
public record Destinations(TenantProperties properties, Supplier<ManagementNetwork> network) {
    /**
     * The link-local ranges, also through NAT64, and the metadata services of AWS (IPv6), Google Cloud (IPv6), Azure
     * and Alibaba Cloud.
     */
    static final List<Cidr> LINK_LOCAL = parse(
            "169.254.0.0/16",
            "fe80::/10",
            "fd00:ec2::254/128",
            "fd20:ce::254/128",
            "168.63.129.16/32",
            "100.100.100.200/32",
            "64:ff9b::a9fe:0/112");

    static final int ETCD_PORT = 2379;

    /** These ranges lead to the sender's own machine, or are multicast. */
    private static final List<Cidr> NO_OTHER_HOST =
            parse("127.0.0.0/8", "0.0.0.0/8", "::/127", "224.0.0.0/4", "ff00::/8");

    /** The parts of the network that NetworkPolicies depend on. They stay the same when a node joins inside a closed range. */
    public List<?> essence(ManagementNetwork management) {
        List<Cidr> certain = Stream.concat(management.known().stream(), properties.closed().stream())
                .toList();
        return List.of(
                Cidr.merged(certain),
                management.presumed(),
                management.apiServers(),
                management.serviceRanges(),
                management.hasIpv6());
    }

    /** The ranges that a pod may not reach, unless they are allowed. */
    List<Cidr> closedIn(ManagementNetwork management) {
        return Cidr.merged(Stream.of(LINK_LOCAL, management.known(), management.presumed(), properties.closed())
                .flatMap(List::stream)
                .toList());
    }

    /** Whether a service may connect to this address for a tenant. */
    public boolean permits(InetAddress address) {
        Cidr single = single(address);
        return holds(properties.allowed(), single)
                || !(holds(NO_OTHER_HOST, single) || holds(closedIn(network.get()), single));
    }

    /**
     * Whether a service may connect to a tenant's unmanaged etcd here. That may also be inside the management cluster,
     * on etcd's own port, but not at the API servers, whose etcd it would be.
     *
     * @param kept whether the cluster used this endpoint before it had a policy
     */
    public boolean permitsEtcd(InetSocketAddress server, boolean kept) {
        Cidr single = single(server.getAddress());
        return permits(server.getAddress())
                || (!holds(NO_OTHER_HOST, single)
                        && !holds(LINK_LOCAL, single)
                        && (kept
                                || (server.getPort() == ETCD_PORT
                                        && !holds(network.get().apiServers(), single))));
    }

    /** Drops the zone of an address such as {@code fe80::1%eth0}. */
    private static Cidr single(InetAddress address) {
        return Cidr.ofRangeOrAddress(address.getHostAddress().replaceFirst("%.*", ""))
                .orElseThrow();
    }

    private static boolean holds(List<Cidr> ranges, Cidr address) {
        return ranges.stream().anyMatch(range -> range.contains(address));
    }

    static List<Cidr> parse(String... ranges) {
        return Stream.of(ranges).map(text -> Cidr.parse(text).orElseThrow()).toList();
    }
}
