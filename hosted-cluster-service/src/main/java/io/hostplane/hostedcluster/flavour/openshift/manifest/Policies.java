package io.hostplane.hostedcluster.flavour.openshift.manifest;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyEgressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyEgressRuleBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeerBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpecBuilder;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Cidr;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.support.network.ManagementNetwork;
import java.util.List;
import java.util.stream.Stream;

/** Builds NetworkPolicies. */
public final class Policies {
    private Policies() {}

    /** Returns the policy of that name among the {@link Manifests}. */
    public static NetworkPolicy named(HostedCluster cluster, String name) {
        return of(cluster, name, Manifests.read("policy/" + name, NetworkPolicySpec.class));
    }

    /** Opens TCP ports of an app's pods to everyone. */
    public static NetworkPolicy opening(HostedCluster cluster, String name, String app, List<Integer> ports) {
        NetworkPolicySpecBuilder spec = new NetworkPolicySpecBuilder()
                .withNewPodSelector()
                .addToMatchLabels("app", app)
                .endPodSelector()
                .withPolicyTypes("Ingress");
        ports.forEach(port -> spec.addNewIngress().withPorts(port("TCP", port)).endIngress());
        return of(cluster, name, spec.build());
    }

    /** Like {@link #named}, but the pods may also reach DNS and whatever lies outside the management cluster. */
    public static NetworkPolicy withWayOut(HostedCluster cluster, String name, ManagementNetwork network) {
        List<Cidr> inside = Stream.concat(network.apiServers().stream(), onOpenShift(network, network.pods()).stream())
                .toList();
        NetworkPolicy policy = named(cluster, name);
        policy.getSpec()
                .getEgress()
                .add(new NetworkPolicyEgressRuleBuilder()
                        .withTo(block("0.0.0.0/0", inside))
                        .build());
        policy.getSpec().getEgress().add(dns(network));
        return policy;
    }

    /**
     * The release's policies name OpenShift's router and DNS, so pod and Service ranges can be closed only on an OpenShift
     * management cluster.
     */
    public static List<Cidr> onOpenShift(ManagementNetwork network, List<Cidr> ranges) {
        return network.openShift() ? ranges : List.of();
    }

    /** Returns the range without the exceptions that are of its IP family. */
    public static NetworkPolicyPeer block(String cidr, List<Cidr> except) {
        return new NetworkPolicyPeerBuilder()
                .withNewIpBlock()
                .withCidr(cidr)
                .withExcept(except.stream()
                        .filter(range -> range.isIpv6() == cidr.contains(":"))
                        .map(Cidr::toString)
                        .toList())
                .endIpBlock()
                .build();
    }

    /** The range that holds this IP address alone. */
    public static String single(String address) {
        return address + (address.contains(":") ? "/128" : "/32");
    }

    private static NetworkPolicyEgressRule dns(ManagementNetwork network) {
        int port = network.openShift() ? 5353 : 53;
        NetworkPolicyEgressRuleBuilder rule =
                new NetworkPolicyEgressRuleBuilder().withPorts(port("UDP", port), port("TCP", port));
        if (network.openShift()) {
            rule.addNewTo()
                    .withNewNamespaceSelector()
                    .addToMatchLabels("kubernetes.io/metadata.name", "openshift-dns")
                    .endNamespaceSelector()
                    .endTo();
        }
        return rule.build();
    }

    private static NetworkPolicyPort port(String protocol, int port) {
        return new NetworkPolicyPort(null, new IntOrString(port), protocol);
    }

    private static NetworkPolicy of(HostedCluster cluster, String name, NetworkPolicySpec spec) {
        return new NetworkPolicyBuilder()
                .withMetadata(Identities.inControlPlane(cluster, name))
                .withSpec(spec)
                .build();
    }
}
