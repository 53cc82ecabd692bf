package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.ServiceStatus;
import io.fabric8.openshift.api.model.Route;
import io.fabric8.openshift.api.model.RouteBuilder;
import io.fabric8.openshift.api.model.RouteIngress;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.api.value.IpFamily;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.component.Component;
import io.hostplane.support.workload.Routers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one port of the API server's pods is reached from outside.
 *
 * @param name the name of the component, its Service and its Route
 * @param port the pods' port
 * @param entry its name in {@code spec.services}
 * @param host the address that the spec gives, if it gives one
 * @param nodePort the port that the spec gives, or 0
 * @param sharedRouter whether its Route is for Hostplane's shared router, in place of the management cluster's
 * @param allowed the only ranges that may connect; empty for all
 * @param serviceAnnotations the user's annotations for the Service
 */
record Publication(
        String namespace,
        String name,
        String entry,
        int port,
        ServicePublishing.Type type,
        Optional<Host> host,
        int nodePort,
        boolean sharedRouter,
        List<Cidr> allowed,
        LoadBalancer balancer,
        Map<String, String> serviceAnnotations) {

    static final String RECREATE = "spec.services is immutable: delete the cluster and create it again.";

    private static final int ROUTER_PORT = 443;

    static Publication of(
            String namespace,
            String name,
            String entry,
            int port,
            ServicePublishing.Strategy strategy,
            boolean sharedRouter,
            List<Cidr> allowed,
            LoadBalancer balancer,
            Map<String, String> serviceAnnotations) {
        Optional<ServicePublishing.NodePort> nodePort = Optional.ofNullable(strategy.nodePort());
        Optional<String> address = switch (strategy.type()) {
            case NODE_PORT -> nodePort.map(ServicePublishing.NodePort::address);
            case LOAD_BALANCER -> hostname(strategy.loadBalancer());
            case ROUTE -> hostname(strategy.route());
            case NONE, S3 ->
                throw Problem.unsupported(
                        "%s must be published as NodePort, LoadBalancer or Route. %s".formatted(entry, RECREATE));
        };
        Optional<Host> host = address.map(text -> Host.parse(text)
                .orElseThrow(() -> Problem.invalid("%s's address, '%s', is neither a DNS name nor an IP address. %s"
                        .formatted(entry, text, RECREATE))));
        if (strategy.type() != ServicePublishing.Type.LOAD_BALANCER && balancer.port() != port) {
            throw Problem.invalid(
                    "The annotation %s is set, but spec.services publishes %s by no LoadBalancer. Remove it."
                            .formatted(balancer.portAnnotation(), entry));
        }
        return new Publication(
                namespace,
                name,
                entry,
                port,
                strategy.type(),
                host,
                nodePort.map(ServicePublishing.NodePort::port).orElse(0),
                sharedRouter,
                allowed,
                balancer,
                serviceAnnotations);
    }

    /** The name of the published Service. */
    String serviceName() {
        return name.equals(Component.API_SERVER) && balancer.port() != port ? name + "-external" : name;
    }

    /** A second Service on the usual port, for the components. A load balancer would expose every port of the published one. */
    Optional<Service> internalService() {
        return serviceName().equals(name) ? Optional.empty() : Optional.of(clusterIpService(name));
    }

    /** The published Service. The argument is the node port of an earlier Service, or 0. */
    Service service(int earlierNodePort) {
        int wantedPort = nodePort == 0 && type == ServicePublishing.Type.NODE_PORT ? earlierNodePort : nodePort;
        Service service = clusterIpService(serviceName());
        Map<String, String> annotations = new TreeMap<>(serviceAnnotations);
        service.getMetadata().setAnnotations(annotations);
        ServiceSpec spec = service.getSpec();
        spec.getPorts().get(0).setNodePort(wantedPort == 0 ? null : wantedPort);

        if (type == ServicePublishing.Type.LOAD_BALANCER) {
            spec.setType("LoadBalancer");
            spec.getPorts().get(0).setPort(balancer.port());
            spec.setLoadBalancerClass(balancer.className().orElse(null));
            spec.setLoadBalancerSourceRanges(allowedAsText());
            spec.setExternalTrafficPolicy(isGuardedByPolicy() ? "Local" : null);
            host.filter(it -> it.family().isEmpty())
                    // ExternalDNS takes a list, so the user's names are served too.
                    .ifPresent(dnsName -> annotations.merge(
                            "external-dns.alpha.kubernetes.io/hostname",
                            dnsName.toString(),
                            (theirs, ours) -> ours + "," + theirs));
        } else if (type == ServicePublishing.Type.NODE_PORT || name.equals(Component.API_SERVER)) {
            // The API server needs a node port even with a Route: the guest's pods connect by IP, and so send no server
            // name for a router.
            spec.setType("NodePort");
            // Otherwise the NetworkPolicy would see a node's address in place of the client's.
            spec.setExternalTrafficPolicy(allowed.isEmpty() ? "Cluster" : "Local");
        }
        return service;
    }

    private Service clusterIpService(String serviceName) {
        Service service = ObjectParts.service(namespace, serviceName, Component.API_SERVER, Map.of("https", port));
        ServiceSpec spec = service.getSpec();
        Optional<IpFamily> family = host.flatMap(Host::family);
        spec.setIpFamilyPolicy(family.isPresent() ? "SingleStack" : "PreferDualStack");
        spec.setIpFamilies(family.map(IpFamily::toString).stream().toList());
        return service;
    }

    Route route() {
        return route(name, host);
    }

    /** A router passes on only the names that a Route claims. */
    Route aliasRoute(Host alias) {
        return route(name + "-custom", Optional.of(alias));
    }

    private Route route(String routeName, Optional<Host> routeHost) {
        // By default a router sends one client to one replica, and a konnectivity agent must meet them all.
        Map<String, String> annotations = new TreeMap<>(Map.of("haproxy.router.openshift.io/balance", "roundrobin"));
        if (!allowed.isEmpty()) {
            // Routers before OpenShift 4.18 know only the second annotation.
            annotations.put("haproxy.router.openshift.io/ip_allowlist", String.join(" ", allowedAsText()));
            annotations.put("haproxy.router.openshift.io/ip_whitelist", String.join(" ", allowedAsText()));
        }
        return new RouteBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(routeName)
                .withLabels(sharedRouter ? Map.of(Metadata.CONTROL_PLANE_LABEL, namespace) : Map.<String, String>of())
                .withAnnotations(annotations)
                .endMetadata()
                .withNewSpec()
                .withHost(routeHost.map(Host::toString).orElse(null))
                .withNewTo("Service", name, 100)
                .withNewTls()
                .withTermination("passthrough")
                .endTls()
                .endSpec()
                .build();
    }

    /** Empty until a load balancer or a router has given the address that the spec leaves open. */
    Optional<Endpoint> address(Service service, Optional<Route> route) {
        return switch (type) {
            case LOAD_BALANCER ->
                host.or(() -> loadBalancerHosts(service).stream().findFirst())
                        .map(it -> new Endpoint(it.toString(), balancer.port()));
            case ROUTE ->
                host.or(() -> route.flatMap(Publication::routerHost))
                        .map(it -> new Endpoint(it.toString(), ROUTER_PORT));
            default -> host.map(it -> new Endpoint(it.toString(), nodePortOf(service)));
        };
    }

    static int nodePortOf(Service service) {
        return service.getSpec().getPorts().get(0).getNodePort();
    }

    static List<Host> loadBalancerHosts(Service service) {
        return Optional.ofNullable(service.getStatus()).map(ServiceStatus::getLoadBalancer).stream()
                .flatMap(status -> status.getIngress().stream())
                .flatMap(ingress -> Stream.of(ingress.getHostname(), ingress.getIp()))
                .filter(Objects::nonNull)
                .flatMap(text -> Host.parse(text).stream())
                .toList();
    }

    /** Why the routers refuse the Route, if every one that has answered does. */
    static Optional<Problem> refusal(Route route) {
        return Routers.refusal(route).map(answer -> Diagnosis.problem(route, answer.getReason(), answer.getMessage()));
    }

    /** Whether the NetworkPolicy admits the allowed ranges alone. It can only where it sees the client's address. */
    boolean isGuardedByPolicy() {
        return !allowed.isEmpty() && (type != ServicePublishing.Type.LOAD_BALANCER || balancer.keepsClient());
    }

    /** The condition {@code AllowedRangesEnforced}, or nothing if all ranges are allowed. */
    Optional<Verdict> enforcement() {
        if (allowed.isEmpty()) {
            return Optional.empty();
        }
        String condition = ConditionTypes.ALLOWED_RANGES_ENFORCED;
        return Optional.of(
                isGuardedByPolicy()
                        ? Verdict.good(
                                condition,
                                true,
                                "The API server's NetworkPolicy holds spec.networking.apiServer.allowedCIDRBlocks.")
                        : Verdict.bad(
                                condition,
                                false,
                                new Problem(
                                        Reasons.NODE_PORT_OPEN,
                                        "Only the load balancer enforces spec.networking.apiServer.allowedCIDRBlocks. The node port and the cluster IP of Service %s/%s are open to whoever reaches them. If load balancers here keep the client's address, an administrator can set hostplane.pods.load-balancers-keep-client-address."
                                                .formatted(namespace, serviceName()))));
    }

    List<String> allowedAsText() {
        return allowed.stream().map(Cidr::toString).toList();
    }

    private static Optional<Host> routerHost(Route route) {
        return Optional.ofNullable(route.getSpec().getHost())
                .or(() -> Routers.of(route)
                        .map(RouteIngress::getHost)
                        .filter(Objects::nonNull)
                        .findFirst())
                .flatMap(Host::parse);
    }

    private static Optional<String> hostname(ServicePublishing.@Nullable Hostname settings) {
        return Optional.ofNullable(settings)
                .map(ServicePublishing.Hostname::hostname)
                .filter(name -> !name.isBlank());
    }
}
