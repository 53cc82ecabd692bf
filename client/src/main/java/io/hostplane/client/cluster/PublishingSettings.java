package io.hostplane.client.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.client.ClientException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a new cluster is reached from outside. What is null is chosen to fit the management cluster. */
public record PublishingSettings(
        @Nullable Type publishing,
        @Nullable String address,
        @Nullable Integer nodePort,
        @Nullable Integer tunnelPort,
        LoadBalancerSettings loadBalancer,
        Map<String, String> serviceAnnotations,
        List<String> allowed) {
    public enum Type {
        NODEPORT,
        LOADBALANCER,
        ROUTE
    }

    /** Writes the publishing strategies, and returns a note for the user. Throws a {@link ClientException} for settings that cannot work. */
    Optional<String> applyTo(ObjectNode cluster, ManagementFacts facts, boolean isKubernetes) {
        Type type = publishing != null ? publishing : fitting(facts, isKubernetes);
        refuseUnusableOptions(type, facts, isKubernetes);
        Optional<String> host = Optional.ofNullable(address)
                .or(() -> type == Type.NODEPORT ? Optional.of(NodePortAddress.of(facts)) : Optional.empty())
                .map(text -> Host.parse(text)
                        .orElseThrow(() -> new ClientException("%s: '%s' is no DNS name and no IP address."
                                .formatted(address == null ? "The chart's publishing.address" : "--address", text)))
                        .toString());
        publish(cluster, "APIServer", type, host, nodePort);
        Optional<String> shared = host.filter(unused -> type == Type.NODEPORT);
        publish(cluster, "Ignition", type, shared, null);
        publish(cluster, "Konnectivity", type, shared, tunnelPort);
        publish(cluster, "OAuthServer", type, shared, null);
        if (type == Type.LOADBALANCER) {
            loadBalancer.applyTo(cluster, facts, Optional.ofNullable(tunnelPort), serviceAnnotations, isKubernetes);
        }
        allowed.stream()
                .map(text -> Cidr.ofRangeOrAddress(text.strip())
                        .orElseThrow(() -> new ClientException(
                                "--allowed-cidr: '%s' is no range. Write it like 192.0.2.0/24.".formatted(text)))
                        .toString())
                .distinct()
                .forEach(range -> cluster.withArray("/spec/networking/apiServer/allowedCIDRBlocks")
                        .add(range));
        return note(type, facts, isKubernetes);
    }

    private Type fitting(ManagementFacts facts, boolean isKubernetes) {
        if (loadBalancer.areGiven()) {
            return Type.LOADBALANCER;
        }
        if (address != null
                || nodePort != null
                || facts.runsProcesses()
                || facts.installationAddress().isPresent()) {
            return Type.NODEPORT;
        }
        if (facts.isOpenShift()) {
            // With a Route, a Kubernetes guest's pods still need the nodes' own addresses, which are private in a
            // cloud.
            return isKubernetes && facts.isInCloud() ? Type.LOADBALANCER : Type.ROUTE;
        }
        return facts.serviceLb().isEmpty() && (facts.isInCloud() || facts.showsLoadBalancer())
                ? Type.LOADBALANCER
                : Type.NODEPORT;
    }

    private void refuseUnusableOptions(Type type, ManagementFacts facts, boolean isKubernetes) {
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
                facts.runsProcesses() && !allowed.isEmpty(),
                "--allowed-cidr needs control planes that run as pods. Leave it out.");
    }

    private Optional<String> note(Type type, ManagementFacts facts, boolean isKubernetes) {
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
                        .filter(unused -> !allowed.isEmpty() && facts.nodes().size() > 1);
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
            throw new ClientException(message);
        }
    }
}
