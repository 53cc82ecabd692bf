package io.hostplane.client.fleet;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The load balancer of k3s, which RKE2 can run too. It takes a LoadBalancer Service's port on every node, also from a program that
 * listens there already. It leaves a Service with a {@code loadBalancerClass} alone.
 *
 * @param apiPorts where the management cluster's own API servers listen
 */
public record ServiceLb(Set<Integer> apiPorts) {
    /** Neither Kubernetes, etcd nor SSH has a port in this range. */
    private static final int FIRST_SAFE_PORT = 7000;

    private static final int LAST_SAFE_PORT = 8999;

    // The annotations hold a JSON list of the server's arguments, with those of its configuration file.
    private static final Pattern DISABLED = Pattern.compile("\"--disable(=|\",\\s*\")[^\"]*\\bservicelb\\b");
    private static final Pattern ENABLED = Pattern.compile("\"--enable-servicelb(?!(=|\",\\s*\")false)");

    /** Returns empty if the management cluster does not run ServiceLB. This makes requests. */
    public static Optional<ServiceLb> find(ApiReader api) {
        // One k3s agent is enough to recognise a cluster whose servers are not registered as Nodes.
        List<Unstructured> nodes = Stream.of("labelSelector=node-role.kubernetes.io%2Fcontrol-plane", "limit=1")
                .flatMap(query -> Unstructured.items(api.get("/api/v1/nodes?" + query)).stream())
                .toList();
        if (!runsOn(nodes)) {
            return Optional.empty();
        }
        JsonNode endpoints = api.get("/api/v1/namespaces/default/endpoints?fieldSelector=metadata.name%3Dkubernetes");
        return Optional.of(new ServiceLb(
                endpoints.findValues("port").stream().map(JsonNode::asInt).collect(toSet())));
    }

    /** Returns the reason, as a sentence, if no LoadBalancer Service may use this port. */
    public Optional<String> objectionTo(int port) {
        if (port >= FIRST_SAFE_PORT && port <= LAST_SAFE_PORT && !apiPorts.contains(port)) {
            return Optional.empty();
        }
        return Optional.of(
                "The management cluster's load balancer, ServiceLB, would take port %d on every node%s. Only free ports from %d to %d are safe."
                        .formatted(
                                port,
                                apiPorts.contains(port) ? ", and cut off the management cluster's own API server" : "",
                                FIRST_SAFE_PORT,
                                LAST_SAFE_PORT));
    }

    private static boolean runsOn(List<Unstructured> nodes) {
        List<String> ofK3s = arguments(nodes, "k3s");
        boolean isK3s = !ofK3s.isEmpty()
                || nodes.stream().anyMatch(node -> node.text("/spec/providerID").startsWith("k3s://"));
        return isK3s
                ? ofK3s.stream().noneMatch(DISABLED.asPredicate())
                : arguments(nodes, "rke2").stream().anyMatch(ENABLED.asPredicate());
    }

    private static List<String> arguments(List<Unstructured> nodes, String product) {
        return nodes.stream()
                .flatMap(node -> node.annotation(product + ".io/node-args").stream())
                .toList();
    }
}
