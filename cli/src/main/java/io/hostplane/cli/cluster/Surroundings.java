package io.hostplane.cli.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.fleet.ApiReader;
import io.hostplane.api.fleet.Seen;
import io.hostplane.api.value.Cidr;
import io.hostplane.local.LocalException;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a new cluster must fit in with. Whatever the caller may not read counts as absent. */
final class Surroundings {
    private static final List<String> POD_RANGES =
            List.of("10.132.0.0/14", "10.136.0.0/14", "10.220.0.0/14", "172.20.0.0/14", "100.96.0.0/14");
    private static final List<String> SERVICE_RANGES =
            List.of("172.31.0.0/16", "172.29.0.0/16", "10.219.0.0/16", "100.100.0.0/16");

    /** How a control plane is reached. */
    enum Publishing {
        NODEPORT,
        LOADBALANCER,
        ROUTE
    }

    private final ApiReader api;
    private final boolean onLoopback;
    private final JsonNode nodes;

    Surroundings(ApiReader api, boolean onLoopback) {
        this.api = api;
        this.onLoopback = onLoopback;
        this.nodes = read("/api/v1/nodes?limit=500");
    }

    /** As under {@code up}. A tenant may not see the nodes, and is then told to name an address. */
    boolean runsProcesses() {
        return onLoopback && nodes.has("items") && nodes.get("items").isEmpty();
    }

    Publishing publishing() {
        if (runsProcesses()) {
            return Publishing.NODEPORT;
        }
        if (!read("/apis/config.openshift.io/v1").isMissingNode()
                && !read("/apis/route.openshift.io/v1").isMissingNode()) {
            return Publishing.ROUTE;
        }
        boolean balanced =
                Seen.items(read("/api/v1/services?fieldSelector=spec.type%3DLoadBalancer&limit=100")).stream()
                                .anyMatch(service -> !service.json()
                                        .at("/status/loadBalancer/ingress")
                                        .isEmpty())
                        || Seen.items(nodes).stream()
                                .anyMatch(node -> node.text("/spec/providerID").matches("(aws|gce|azure)://.*"));
        return balanced ? Publishing.LOADBALANCER : Publishing.NODEPORT;
    }

    String nodeAddress() {
        if (runsProcesses()) {
            return "127.0.0.1";
        }
        return Stream.of("ExternalIP", "InternalIP")
                .flatMap(type -> Seen.items(nodes).stream()
                        .filter(node -> node.holds("Ready"))
                        .flatMap(Surroundings::addresses)
                        .filter(address -> address.path("type").asText().equals(type)))
                .map(address -> address.path("address").asText())
                .findFirst()
                .orElseThrow(
                        () -> new LocalException(
                                "You can see no ready node with an address. Name one with --address, or choose another --publishing."));
    }

    /** The first of the usual pod ranges and of the usual service ranges that overlap nothing here, nor what was given. */
    List<String> ranges(Optional<String> pods, Optional<String> services) {
        List<Cidr> taken = Stream.of(
                        pods.stream(),
                        services.stream(),
                        Seen.items(read("/apis/networking.k8s.io/v1/servicecidrs")).stream()
                                .flatMap(range -> texts(range.json().at("/spec/cidrs"))),
                        Stream.of(
                                new Seen(read("/api/v1/namespaces/default/services/kubernetes")).text("/spec/clusterIP")
                                        + "/12"),
                        Seen.items(nodes).stream()
                                .flatMap(node -> texts(node.json().at("/spec/podCIDRs"))),
                        Seen.items(nodes).stream()
                                .flatMap(Surroundings::addresses)
                                .map(address -> address.path("address").asText() + "/32"),
                        read("/apis/config.openshift.io/v1/networks/cluster")
                                .at("/status/clusterNetwork")
                                .findValuesAsText("cidr")
                                .stream(),
                        // Many network plugins keep their ranges to themselves.
                        read("/api/v1/namespaces/kube-system/pods?limit=50").findValuesAsText("podIP").stream()
                                .map(address -> address + "/32"))
                .flatMap(texts -> texts)
                .flatMap(text -> Cidr.parse(text).stream())
                .toList();
        return List.of(
                pods.orElseGet(() -> free(POD_RANGES, taken, "--pod-cidr")),
                services.orElseGet(() -> free(SERVICE_RANGES, taken, "--service-cidr")));
    }

    private static String free(List<String> usual, List<Cidr> taken, String option) {
        return usual.stream()
                .filter(text -> taken.stream().noneMatch(Cidr.parse(text).orElseThrow()::overlaps))
                .findFirst()
                .orElseThrow(() -> new LocalException(
                        "Each of the usual ranges overlaps the management cluster's. Give one with %s."
                                .formatted(option)));
    }

    private JsonNode read(String path) {
        try {
            return api.get(path);
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
            return MissingNode.getInstance();
        }
    }

    private static Stream<JsonNode> addresses(Seen node) {
        return node.json().at("/status/addresses").valueStream();
    }

    private static Stream<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText);
    }
}
