package io.hostplane.client.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ServiceLb;
import io.hostplane.client.fleet.Unstructured;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The facts about the management cluster that decide a new cluster's defaults. An object that the caller may not read is treated as
 * absent.
 */
final class ManagementFacts implements ApiReader {
    private final ApiReader api;
    private final String home;
    private final boolean onLoopback;
    private final List<Cidr> localNetworks;
    private final Map<String, JsonNode> answers = new HashMap<>();

    /** The local networks are those that the caller's machine is attached to. */
    ManagementFacts(ApiReader api, String home, boolean onLoopback, List<Cidr> localNetworks) {
        this.api = api;
        this.home = home;
        this.onLoopback = onLoopback;
        this.localNetworks = localNetworks;
    }

    static ManagementFacts of(Management management) {
        try {
            return new ManagementFacts(
                    management,
                    management.home(),
                    management.isOnLoopback(),
                    NetworkInterface.networkInterfaces()
                            .flatMap(device -> device.getInterfaceAddresses().stream())
                            .map(own -> own.getAddress().getHostAddress().replaceFirst("%.*", "") + "/"
                                    + own.getNetworkPrefixLength())
                            .flatMap(text -> Cidr.parse(text).stream())
                            .toList());
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public JsonNode get(String path) {
        return answers.computeIfAbsent(path, this::read);
    }

    List<Unstructured> nodes() {
        return Unstructured.items(nodeList());
    }

    /**
     * Returns whether control planes run as processes, as in a local installation. A tenant who may not list nodes gets false, and is told
     * to name an address.
     */
    boolean runsProcesses() {
        return onLoopback && nodeList().has("items") && nodes().isEmpty();
    }

    /** Returns the chart's value {@code publishing.address}. */
    Optional<String> installationAddress() {
        return Optional.of(one(CORE, home, "configmaps", "hostplane-publishing").text("/data/address"))
                .filter(address -> !address.isBlank());
    }

    boolean isOpenShift() {
        return !get("/apis/config.openshift.io/v1").isMissingNode()
                && !get("/apis/route.openshift.io/v1").isMissingNode();
    }

    boolean isInCloud() {
        return nodes().stream().anyMatch(node -> node.text("/spec/providerID").matches("(aws|gce|azure)://.*"));
    }

    /** Returns true on Azure outside AKS, where the management cluster's own API server is behind the load balancer that Services share. */
    boolean sharesAzureLoadBalancer() {
        return nodes().stream()
                .anyMatch(node -> node.text("/spec/providerID").startsWith("azure://")
                        && !node.json().at("/metadata/labels").has("kubernetes.azure.com/cluster"));
    }

    /** Whether the AWS Load Balancer Controller, or its twin in EKS Auto Mode, takes Services that have no class. */
    boolean hasAwsLoadBalancerController() {
        return nodes().stream()
                        .anyMatch(node -> node.text("/metadata/labels/eks.amazonaws.com~1compute-type")
                                .equals("auto"))
                || get("/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations")
                        .findValuesAsText("name")
                        .contains("mservice.elbv2.k8s.aws");
    }

    Optional<ServiceLb> serviceLb() {
        return ServiceLb.find(this);
    }

    List<Unstructured> loadBalancerServices() {
        try {
            return Unstructured.items(get("/api/v1/services?fieldSelector=spec.type%3DLoadBalancer&limit=500"));
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_BAD_REQUEST) {
                throw e;
            }
            // Kubernetes 1.30 cannot select by type.
            return Unstructured.items(get("/api/v1/services")).stream()
                    .filter(service -> service.text("/spec/type").equals("LoadBalancer"))
                    .toList();
        }
    }

    /** Whether a Service without a class has been given an address of its own: not a node's, and not loopback. */
    boolean showsLoadBalancer() {
        List<Host> ofNodes = nodes().stream()
                .flatMap(ManagementFacts::addresses)
                .flatMap(address -> Host.parse(address.path("address").asText()).stream())
                .toList();
        return loadBalancerServices().stream()
                .filter(service -> service.text("/spec/loadBalancerClass").isEmpty())
                .flatMap(service ->
                        service.json().at("/status/loadBalancer/ingress").valueStream())
                .flatMap(ingress -> Stream.of(ingress.path("ip"), ingress.path("hostname")))
                .flatMap(address -> Host.parse(address.asText()).stream())
                .anyMatch(address -> address.isRoutable() && !ofNodes.contains(address));
    }

    /** Returns true for kind, k3d and Docker Desktop, whose nodes all depend on one machine anyway. */
    boolean nodesAreContainers() {
        return !nodes().isEmpty()
                && nodes().stream()
                        .allMatch(node -> node.text("/spec/providerID").matches("kind://.*|k3s://k3d-.*")
                                || node.name().equals("docker-desktop"));
    }

    boolean isOnLocalNetwork(Host address) {
        return localNetworks.stream().anyMatch(network -> network.contains(address));
    }

    static Stream<JsonNode> addresses(Unstructured node) {
        return node.json().at("/status/addresses").valueStream();
    }

    private JsonNode nodeList() {
        return get("/api/v1/nodes?limit=500");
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
}
