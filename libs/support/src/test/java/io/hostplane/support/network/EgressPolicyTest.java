package io.hostplane.support.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyEgressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Cidr;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Evaluates a policy as Kubernetes defines them. {@code IsolationLab} runs one under a network plugin. */
class EgressPolicyTest {
    private static final String OWN = "clusters-c";
    private static final String MANAGED = "{managementType: Managed}";
    private static final String UNMANAGED =
            "{managementType: Unmanaged, unmanaged: {endpoint: 'https://etcd.stores.svc:2379,https://192.0.2.1:6443'}}";
    private static final String HAS_RUN = "{kubeConfig: {name: admin-kubeconfig, key: kubeconfig}}";

    /** An empty namespace is for what is no pod. */
    private record Server(String ip, String namespace, Map<String, String> labels) {}

    private static final Map<String, Server> SERVERS = Map.of(
            "sibling", new Server("10.244.0.5", OWN, Map.of()),
            "pod", new Server("10.244.1.5", "stores", Map.of()),
            "stray", new Server("172.20.9.9", "other", Map.of()),
            "dns", new Server("10.244.0.2", "kube-system", Map.of("k8s-app", "kube-dns")),
            "service", new Server("10.96.0.1", "", Map.of()),
            "node", new Server("2001:db8::10", "", Map.of()),
            "api", new Server("192.0.2.1", "", Map.of()),
            "link-local", new Server("169.254.7.7", "", Map.of()),
            "worker", new Server("192.0.2.50", "", Map.of()),
            "outside", new Server("2001:db8:1::1", "", Map.of()));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | 443   |                               | sibling worker outside
            true  | 6443  |                               | sibling worker outside
            true  | 2379  |                               | sibling worker outside
            true  | 10250 |                               | sibling worker outside
            false | 10250 |                               | sibling worker outside stray service
            false | 443   |                               | sibling worker outside
            true  | 5353  |                               | sibling worker outside dns
            true  | 53    |                               | sibling worker outside dns service link-local
            true  | 443   | allowed-namespaces=stores     | sibling worker outside pod
            true  | 443   | allowed-ranges=2001:db8::10   | sibling worker outside node
            true  | 443   | closed-ranges=192.0.2.0/24    | sibling outside
            true  | 443   | closed-ranges=0.0.0.0/0,::/0  | sibling
            """)
    void aControlPlaneReaches(boolean tunnelled, int port, String setting, String expected) {
        Destinations destinations = setting == null ? Tenants.destinations() : Tenants.destinations(setting);
        NetworkPolicy policy = policy(MANAGED, "{}", tunnelled).of(destinations, Optional.empty());

        assertThat(reached(policy, port)).containsExactlyInAnyOrder(expected.split(" ", -1));
    }

    @Test
    void anUnmanagedEtcdOpensItsOwnPortAloneAndNeverTheManagementApiServers() {
        NetworkPolicy first = policy(UNMANAGED, "{}", true).of(Tenants.destinations(), Optional.empty());

        assertThat(reached(first, 2379)).contains("pod", "node", "outside").doesNotContain("api", "link-local");
        assertThat(reached(first, 6443)).containsExactlyInAnyOrder("sibling", "worker", "outside");
        assertThat(policy(UNMANAGED, HAS_RUN, true).of(Tenants.destinations(), Optional.of(first)))
                .isEqualTo(first);
    }

    @Test
    void aClusterThatRanWithoutAPolicyKeepsItsEtcd() {
        EgressPolicy running = policy(UNMANAGED, HAS_RUN, true);
        NetworkPolicy first = running.of(Tenants.destinations(), Optional.empty());

        assertThat(reached(first, 6443)).contains("api").doesNotContain("link-local");
        assertThat(reached(first, 443)).containsExactlyInAnyOrder("sibling", "worker", "outside");
        assertThat(running.of(Tenants.destinations(), Optional.of(first))).isEqualTo(first);
    }

    @Test
    void anEndpointThatIsNamedLaterIsNotKept() {
        NetworkPolicy first = policy(UNMANAGED, HAS_RUN, true).of(Tenants.destinations(), Optional.empty());
        NetworkPolicy moved = policy(UNMANAGED.replace("6443", "10250"), HAS_RUN, true)
                .of(Tenants.destinations(), Optional.of(first));

        assertThat(reached(moved, 10_250)).containsExactlyInAnyOrder("sibling", "worker", "outside");
    }

    @Test
    void aClusterWithoutIpv6GetsNoIpv6Range() {
        NetworkPolicy policy =
                policy(UNMANAGED, "{}", false).of(Tenants.withoutIpv6("allowed-ranges=2001:db8::10"), Optional.empty());

        assertThat(policy.getSpec().getEgress())
                .flatExtracting(NetworkPolicyEgressRule::getTo)
                .filteredOn(peer -> peer.getIpBlock() != null)
                .isNotEmpty()
                .noneMatch(peer -> peer.getIpBlock().getCidr().contains(":"));
        assertThat(reached(policy, 443)).contains("sibling", "worker").doesNotContain("outside", "link-local");
    }

    @ParameterizedTest
    @CsvSource({
        "192.0.2.50, 443, true, true",
        "10.244.1.5, 2379, true, true",
        "10.244.1.5, 443, false, true",
        "192.0.2.1, 2379, false, true",
        "169.254.7.7, 2379, false, false",
        "127.0.0.1, 2379, false, false"
    })
    void theServicesAskAnUnmanagedEtcdByTheSameRule(String ip, int port, boolean ifNew, boolean ifKept) {
        InetSocketAddress server = new InetSocketAddress(ip, port);

        assertThat(Tenants.destinations().permitsEtcd(server, false)).isEqualTo(ifNew);
        assertThat(Tenants.destinations().permitsEtcd(server, true)).isEqualTo(ifKept);
        assertThat(Tenants.destinations("allowed-ranges=" + ip).permitsEtcd(server, false))
                .isTrue();
    }

    private static EgressPolicy policy(String etcd, String status, boolean tunnelled) {
        HostedControlPlane controlPlane = new KubernetesSerialization()
                .unmarshal(
                        "metadata: {namespace: %s, name: c}\nspec: {etcd: %s}\nstatus: %s".formatted(OWN, etcd, status),
                        HostedControlPlane.class);
        return new EgressPolicy(controlPlane, new LabelSelector(), tunnelled);
    }

    private static Set<String> reached(NetworkPolicy policy, int port) {
        return SERVERS.keySet().stream()
                .filter(name -> policy.getSpec().getEgress().stream()
                        .filter(rule -> rule.getPorts().isEmpty()
                                || rule.getPorts().stream()
                                        .anyMatch(it -> it.getPort().getIntVal() == port))
                        .anyMatch(rule -> rule.getTo().isEmpty()
                                || rule.getTo().stream().anyMatch(peer -> matches(peer, SERVERS.get(name)))))
                .collect(Collectors.toSet());
    }

    private static boolean matches(NetworkPolicyPeer peer, Server server) {
        if (peer.getIpBlock() != null) {
            return holds(peer.getIpBlock().getCidr(), server)
                    && peer.getIpBlock().getExcept().stream().noneMatch(range -> holds(range, server));
        }
        return !server.namespace().isEmpty()
                && (peer.getNamespaceSelector() == null
                        ? server.namespace().equals(OWN)
                        : selects(
                                peer.getNamespaceSelector(), Map.of("kubernetes.io/metadata.name", server.namespace())))
                && (peer.getPodSelector() == null || selects(peer.getPodSelector(), server.labels()));
    }

    private static boolean selects(LabelSelector selector, Map<String, String> labels) {
        return labels.entrySet().containsAll(selector.getMatchLabels().entrySet());
    }

    private static boolean holds(String range, Server server) {
        return Cidr.parse(range)
                .orElseThrow()
                .contains(Cidr.ofRangeOrAddress(server.ip()).orElseThrow());
    }
}
