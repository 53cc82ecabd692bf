package io.hostplane.support.network;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.networking.v1.IPBlock;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyEgressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Cidr;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.support.spec.Specs;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The NetworkPolicy that restricts a control plane's pods to the {@link Destinations}, and opens what they need inside
 * the management cluster.
 *
 * @param tunnelled whether the API server reaches its kubelets through konnectivity
 */
public record EgressPolicy(HostedControlPlane controlPlane, LabelSelector pods, boolean tunnelled) {
    public static final String NAME = "egress";

    /** The endpoints of an unmanaged etcd that the cluster used before it had a policy. They stay open wherever they are. */
    private static final String ETCD_KEPT = "hostplane.io/etcd-predates-policy";

    private static final List<Cidr> EVERYWHERE = Destinations.parse("0.0.0.0/0", "::/0");

    /** Where a node's DNS cache and a cloud's resolver listen. */
    private static final List<Cidr> NODE_LOCAL = Destinations.parse("169.254.0.0/16");

    private static final int DNS_PORT = 53;
    /** Where DNS pods listen that may not bind port 53, as OpenShift's. */
    private static final List<Integer> DNS_POD_PORTS = List.of(1053, 5353, 8053);

    private static final int KUBELET_PORT = 10_250;
    private static final int LAST_PORT = 65_535;

    /** The second argument is the policy as it is stored. */
    public NetworkPolicy of(Destinations destinations, Optional<? extends HasMetadata> stored) {
        ManagementNetwork management = destinations.network().get();
        TenantProperties allowed = destinations.properties();
        List<NetworkPolicyPeer> open = new ArrayList<>(List.of(new NetworkPolicyPeer(null, null, new LabelSelector())));
        open.addAll(everywhereBut(management, List.of(destinations.closedIn(management))));
        allowed.allowedNamespaces().forEach(name -> open.add(new NetworkPolicyPeer(null, namespace(name), null)));

        List<NetworkPolicyEgressRule> rules = new ArrayList<>(List.of(new NetworkPolicyEgressRule(List.of(), open)));
        // The allowed ranges get their own rule, since kube-router applies one block's exceptions to all blocks of a
        // rule.
        List<NetworkPolicyPeer> allowedRanges = blocks(management, allowed.allowed());
        if (!allowedRanges.isEmpty()) {
            rules.add(new NetworkPolicyEgressRule(List.of(), allowedRanges));
        }
        rules.addAll(dns(management));
        // Workers may share a range with the management cluster's pods, as in one VPC.
        List<NetworkPolicyPeer> workers =
                everywhereBut(management, List.of(Destinations.LINK_LOCAL, management.known(), allowed.closed()));
        if (!tunnelled && !management.presumed().isEmpty() && !workers.isEmpty()) {
            rules.add(new NetworkPolicyEgressRule(ports("TCP", List.of(KUBELET_PORT)), workers));
        }
        List<String> kept = keptEtcdEndpoints(controlPlane, stored);
        if (!etcdEndpoints(controlPlane).isEmpty()) {
            rules.add(unmanagedEtcd(management, kept));
        }
        return new NetworkPolicyBuilder()
                .withNewMetadata()
                .withNamespace(controlPlane.getMetadata().getNamespace())
                .withName(NAME)
                .withAnnotations(kept.isEmpty() ? Map.<String, String>of() : Map.of(ETCD_KEPT, String.join(",", kept)))
                .endMetadata()
                .withSpec(new NetworkPolicySpec(rules, List.of(), pods, List.of("Egress")))
                .build();
    }

    /** Those of the unmanaged etcd's present endpoints that the cluster used before it had a policy. */
    public static List<String> keptEtcdEndpoints(
            HostedControlPlane controlPlane, Optional<? extends HasMetadata> stored) {
        List<String> present = etcdEndpoints(controlPlane);
        if (stored.isEmpty()) {
            return controlPlane.status().kubeConfig() == null ? List.of() : present;
        }
        List<String> recorded =
                List.of(Metadata.annotation(stored.get(), ETCD_KEPT).orElse("").split(",", -1));
        return present.stream().filter(recorded::contains).toList();
    }

    /** A node's cache may answer at the DNS Service's own address, which then is not translated to a pod's. */
    private static List<NetworkPolicyEgressRule> dns(ManagementNetwork management) {
        NetworkPolicyPeer ofOpenShift = new NetworkPolicyPeer(null, namespace("openshift-dns"), null);
        List<NetworkPolicyPeer> resolvers =
                new ArrayList<>(List.of(new NetworkPolicyPeer(null, namespace("kube-system"), null), ofOpenShift));
        resolvers.addAll(blocks(management, NODE_LOCAL));
        resolvers.addAll(blocks(management, management.serviceRanges()));
        return List.of(
                new NetworkPolicyEgressRule(overUdpAndTcp(List.of(DNS_PORT)), resolvers),
                new NetworkPolicyEgressRule(
                        overUdpAndTcp(DNS_POD_PORTS),
                        List.of(
                                new NetworkPolicyPeer(
                                        null,
                                        namespace("kube-system"),
                                        new LabelSelector(List.of(), Map.of("k8s-app", "kube-dns"))),
                                ofOpenShift)));
    }

    /** The tenant names the endpoints, so they open nothing but etcd's own port, and not the management cluster's etcd. */
    private static NetworkPolicyEgressRule unmanagedEtcd(ManagementNetwork management, List<String> kept) {
        List<NetworkPolicyPeer> peers =
                new ArrayList<>(List.of(new NetworkPolicyPeer(null, new LabelSelector(), null)));
        peers.addAll(everywhereBut(
                management,
                List.of(Destinations.LINK_LOCAL, kept.isEmpty() ? management.apiServers() : List.<Cidr>of())));
        List<Integer> ports = Stream.concat(
                        Stream.of(Destinations.ETCD_PORT),
                        kept.stream()
                                .map(url -> URI.create(url).getPort())
                                .filter(port -> port > 0 && port <= LAST_PORT))
                .distinct()
                .toList();
        return new NetworkPolicyEgressRule(ports("TCP", ports), peers);
    }

    private static List<String> etcdEndpoints(HostedControlPlane controlPlane) {
        return Stream.ofNullable(controlPlane.getSpec().etcd().unmanaged())
                .flatMap(etcd -> Specs.etcdEndpoints(etcd).stream())
                .toList();
    }

    /** One block for each family that is not closed as a whole. */
    private static List<NetworkPolicyPeer> everywhereBut(ManagementNetwork management, List<List<Cidr>> ranges) {
        List<Cidr> closed = Cidr.merged(ranges.stream().flatMap(List::stream).toList());
        return inFamiliesOf(management, EVERYWHERE)
                .filter(family -> !closed.contains(family))
                .map(family ->
                        block(family, closed.stream().filter(family::contains).toList()))
                .toList();
    }

    private static List<NetworkPolicyPeer> blocks(ManagementNetwork management, List<Cidr> ranges) {
        return inFamiliesOf(management, ranges)
                .map(range -> block(range, List.of()))
                .toList();
    }

    /** One IPv6 range can stop a plugin that knows IPv4 alone, such as kube-router 1, from enforcing any policy on its node. */
    private static Stream<Cidr> inFamiliesOf(ManagementNetwork management, List<Cidr> ranges) {
        boolean ipv6 = management.hasIpv6();
        return ranges.stream().filter(range -> ipv6 || !range.isIpv6());
    }

    private static NetworkPolicyPeer block(Cidr range, List<Cidr> except) {
        return new NetworkPolicyPeer(
                new IPBlock(
                        range.toString(), except.stream().map(Cidr::toString).toList()),
                null,
                null);
    }

    private static LabelSelector namespace(String name) {
        return new LabelSelector(List.of(), Map.of("kubernetes.io/metadata.name", name));
    }

    private static List<NetworkPolicyPort> overUdpAndTcp(List<Integer> numbers) {
        return Stream.of("UDP", "TCP")
                .flatMap(protocol -> ports(protocol, numbers).stream())
                .toList();
    }

    private static List<NetworkPolicyPort> ports(String protocol, List<Integer> numbers) {
        return numbers.stream()
                .map(number -> new NetworkPolicyPort(null, new IntOrString(number), protocol))
                .toList();
    }
}
