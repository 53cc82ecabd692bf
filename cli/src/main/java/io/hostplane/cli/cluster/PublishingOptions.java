package io.hostplane.cli.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.local.LocalException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a new cluster is reached. */
final class PublishingOptions {
    enum Type {
        NODEPORT,
        LOADBALANCER,
        ROUTE
    }

    @Option(
            names = "--publishing",
            paramLabel = "TYPE",
            description = "NodePort, LoadBalancer or Route. Default: what fits the management cluster")
    private @Nullable Type publishing;

    @Option(
            names = "--address",
            paramLabel = "HOST",
            description =
                    "Where the API server is reached. Default: the chart's publishing.address, the only node's, or what the load balancer or the router assigns")
    private @Nullable String address;

    @Option(
            names = "--node-port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description = "The API server's node port. Default: a free one")
    private @Nullable Integer nodePort;

    @Option(
            names = "--konnectivity-port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description = "The tunnel's node port, or its port at its load balancer. Default: a free one, or 8091")
    private @Nullable Integer tunnelPort;

    @Mixin
    private LoadBalancerOptions loadBalancer = new LoadBalancerOptions();

    @Option(
            names = "--service-annotation",
            paramLabel = "NAME=VALUE",
            description = "For the Services of the API server and the tunnel. Repeat it for more.")
    private Map<String, String> serviceAnnotations = new LinkedHashMap<>();

    @Option(
            names = "--allowed-cidr",
            paramLabel = "CIDR",
            split = ",",
            description = "A range that may reach the API server. Name the workers' too. Default: all")
    private List<String> allowed = new ArrayList<>();

    Map<String, String> serviceAnnotations() {
        return serviceAnnotations;
    }

    /** Returns what the user should know of the result. Throws a {@link LocalException} for what cannot work. */
    Optional<String> applyTo(ObjectNode cluster, Surroundings surroundings, boolean isKubernetes) {
        Type type = publishing != null ? publishing : fitting(surroundings, isKubernetes);
        refuseIdleOptions(type, surroundings, isKubernetes);
        Optional<String> host = Optional.ofNullable(address)
                .or(() -> type == Type.NODEPORT ? Optional.of(NodePortAddress.of(surroundings)) : Optional.empty())
                .map(text -> Host.parse(text)
                        .orElseThrow(() -> new LocalException("%s: '%s' is no DNS name and no IP address."
                                .formatted(address == null ? "The chart's publishing.address" : "--address", text)))
                        .toString());
        publish(cluster, "APIServer", type, host, nodePort);
        Optional<String> shared = host.filter(unused -> type == Type.NODEPORT);
        publish(cluster, "Ignition", type, shared, null);
        publish(cluster, "Konnectivity", type, shared, tunnelPort);
        publish(cluster, "OAuthServer", type, shared, null);
        if (type == Type.LOADBALANCER) {
            loadBalancer.applyTo(
                    cluster, surroundings, Optional.ofNullable(tunnelPort), serviceAnnotations, isKubernetes);
        }
        allowed.stream()
                .map(text -> Cidr.ofRangeOrAddress(text.strip())
                        .orElseThrow(() -> new LocalException(
                                "--allowed-cidr: '%s' is no range. Write it like 192.0.2.0/24.".formatted(text)))
                        .toString())
                .distinct()
                .forEach(range -> cluster.withArray("/spec/networking/apiServer/allowedCIDRBlocks")
                        .add(range));
        return note(type, surroundings, isKubernetes);
    }

    private Type fitting(Surroundings surroundings, boolean isKubernetes) {
        if (loadBalancer.areGiven()) {
            return Type.LOADBALANCER;
        }
        if (address != null
                || nodePort != null
                || surroundings.runsProcesses()
                || surroundings.installationAddress().isPresent()) {
            return Type.NODEPORT;
        }
        if (surroundings.isOpenShift()) {
            // Beside a Route, a Kubernetes guest's pods need the nodes' own addresses, which in a cloud are private.
            return isKubernetes && surroundings.isInCloud() ? Type.LOADBALANCER : Type.ROUTE;
        }
        return surroundings.serviceLb().isEmpty() && (surroundings.isInCloud() || surroundings.showsLoadBalancer())
                ? Type.LOADBALANCER
                : Type.NODEPORT;
    }

    private void refuseIdleOptions(Type type, Surroundings surroundings, boolean isKubernetes) {
        refuseIf(nodePort != null && type != Type.NODEPORT, "--node-port needs --publishing NodePort.");
        refuseIf(
                loadBalancer.areGiven() && type != Type.LOADBALANCER,
                "--port and --load-balancer-class need --publishing LoadBalancer. For NodePort, give --node-port.");
        refuseIf(
                tunnelPort != null && type == Type.ROUTE,
                "--konnectivity-port needs --publishing NodePort or LoadBalancer.");
        refuseIf(
                type == Type.NODEPORT && nodePort != null && nodePort.equals(tunnelPort),
                "--node-port and --konnectivity-port must differ.");
        refuseIf(
                !isKubernetes
                        && (loadBalancer.areGiven()
                                || !serviceAnnotations.isEmpty()
                                || (tunnelPort != null && type == Type.LOADBALANCER)),
                "An OpenShift release makes its own Services. Leave out --service-annotation, and the load balancer's ports and class.");
        refuseIf(
                surroundings.runsProcesses() && !allowed.isEmpty(),
                "--allowed-cidr needs control planes that run as pods. Leave it out.");
    }

    private Optional<String> note(Type type, Surroundings surroundings, boolean isKubernetes) {
        return switch (type) {
            case LOADBALANCER ->
                Optional.of(
                                "Whoever reaches the load balancer may connect to the API server. --allowed-cidr limits that.")
                        .filter(unused -> allowed.isEmpty());
            case ROUTE ->
                Optional.of(
                                "The guest's pods reach its API server at a node port. Its workers need a route to the management cluster's nodes.")
                        .filter(unused -> isKubernetes);
            case NODEPORT ->
                Optional.of(
                                "With --allowed-cidr, only nodes that run the cluster's API server answer. The address must lead to those.")
                        .filter(unused ->
                                !allowed.isEmpty() && surroundings.nodes().size() > 1);
        };
    }

    private static void publish(
            ObjectNode cluster, String service, Type type, Optional<String> host, @Nullable Integer port) {
        ObjectNode strategy = cluster.withArray("/spec/services")
                .addObject()
                .put("service", service)
                .putObject("servicePublishingStrategy");
        switch (type) {
            case NODEPORT -> {
                ObjectNode settings =
                        strategy.put("type", "NodePort").putObject("nodePort").put("address", host.orElseThrow());
                Optional.ofNullable(port).ifPresent(it -> settings.put("port", it));
            }
            case LOADBALANCER -> {
                strategy.put("type", "LoadBalancer");
                host.ifPresent(it -> strategy.putObject("loadBalancer").put("hostname", it));
            }
            case ROUTE -> {
                strategy.put("type", "Route");
                host.ifPresent(it -> strategy.putObject("route").put("hostname", it));
            }
        }
    }

    private static void refuseIf(boolean isWrong, String message) {
        if (isWrong) {
            throw new LocalException(message);
        }
    }
}
