package io.hostplane.client.cluster;

import io.hostplane.api.value.Host;
import io.hostplane.client.ClientException;
import io.hostplane.client.fleet.Unstructured;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Chooses the address of a cluster's node ports when the user gives none. It cannot be changed later, so it must outlast any one node. */
final class NodePortAddress {
    private NodePortAddress() {}

    /** Throws a {@link ClientException} that names the choices, if there is no such address. */
    static String of(ManagementFacts facts) {
        return facts.runsProcesses() ? "127.0.0.1" : facts.installationAddress().orElseGet(() -> ofNode(facts));
    }

    private static String ofNode(ManagementFacts facts) {
        List<Unstructured> nodes = facts.nodes();
        Host address = Stream.of("ExternalIP", "InternalIP")
                .flatMap(type -> nodes.stream()
                        .filter(node -> node.holds("Ready"))
                        // Control-plane nodes come first: where the nodes are containers, those cannot be removed.
                        .sorted(Comparator.comparing(node ->
                                !node.json().at("/metadata/labels").has("node-role.kubernetes.io/control-plane")))
                        .flatMap(ManagementFacts::addresses)
                        .filter(it -> it.path("type").asText().equals(type)))
                .flatMap(it -> Host.parse(it.path("address").asText()).stream())
                .findFirst()
                .orElseThrow(
                        () -> new ClientException(
                                "You can see no ready node with an address. Name one with --address, or choose another --publishing."));
        if (facts.nodesAreContainers()) {
            if (!facts.isOnLocalNetwork(address)) {
                throw new ClientException(
                        "The nodes are containers, and this machine is not on the network of their address, %s. Map a node port to this machine, and give --address 127.0.0.1 --node-port PORT. docs/getting-started/platforms.md shows how."
                                .formatted(address));
            }
        } else if (nodes.size() > 1) {
            throw new ClientException("""
                    The management cluster has %d nodes. At the address of one, the cluster would be lost with that node. Choose one of these:
                      --address HOST, with a DNS name or a virtual IP that leads to the nodes
                      the chart's value publishing.address, which sets that once for all clusters
                      --publishing LoadBalancer, if the management cluster has a load balancer
                      --address %s, to depend on that node all the same\
                    """.formatted(nodes.size(), address));
        }
        return address.toString();
    }
}
