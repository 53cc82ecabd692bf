package io.hostplane.hostedcluster.addon.ingress;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.openshift.api.model.Route;
import io.fabric8.openshift.api.model.RoutePort;
import io.fabric8.openshift.api.model.RouteSpec;
import io.fabric8.openshift.api.model.RouteTargetReference;
import io.hostplane.api.Metadata;
import io.hostplane.api.schema.Syntax;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.Host;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes the router's configuration. An invalid Route is refused alone, and a host stays with the Route that already has it. */
final class RoutingTable {
    static final String API_SERVICE = "kube-apiserver";

    private final Map<String, HostedCluster> clusters;
    private final Map<ResourceID, Service> services;
    private final RouterConfig config = new RouterConfig(new TreeMap<>(), new TreeMap<>());
    private final Map<String, Problem> refusals = new HashMap<>();

    /** The namespace that holds each host, even while the host has no backend. */
    private final Map<String, String> holders = new HashMap<>();

    /**
     * Computes the table.
     *
     * @param clusters those that the router serves, by their control planes' namespaces, oldest first
     * @param routes the Routes in those namespaces
     */
    RoutingTable(Map<String, HostedCluster> clusters, List<Route> routes, Map<ResourceID, Service> services) {
        this.clusters = clusters;
        this.services = services;
        Map<Boolean, List<Route>> byHolding = routes.stream()
                .sorted(Comparator.<Route, String>comparing(
                                route -> route.getMetadata().getCreationTimestamp())
                        .thenComparing(Metadata::key))
                .collect(Collectors.partitioningBy(Admission::holdsItsHost));
        requireNonNull(byHolding.get(true)).forEach(this::addOrRefuse);
        clusters.forEach((namespace, cluster) -> {
            if (Flavour.of(cluster) == Flavour.OPENSHIFT) {
                new Problems().run(() -> addApiServer(namespace, cluster));
            }
        });
        requireNonNull(byHolding.get(false)).forEach(this::addOrRefuse);
    }

    /** The Services that a table is made from. */
    static Set<ResourceID> servicesOf(Set<String> namespaces, List<Route> routes) {
        return Stream.concat(
                        namespaces.stream().map(namespace -> new ResourceID(API_SERVICE, namespace)),
                        routes.stream()
                                .map(route -> new ResourceID(
                                        serviceName(route), route.getMetadata().getNamespace())))
                .collect(toSet());
    }

    RouterConfig config() {
        return config;
    }

    Optional<Problem> refusal(Route route) {
        return Optional.ofNullable(refusals.get(Metadata.key(route)));
    }

    private void addOrRefuse(Route route) {
        try {
            add(route);
        } catch (Problem refusal) {
            refusals.put(Metadata.key(route), refusal);
        }
    }

    private boolean claim(String name, String namespace) {
        return holders.computeIfAbsent(name, unused -> namespace).equals(namespace);
    }

    private void add(Route route) {
        RouteSpec spec = route.getSpec();
        String name = dnsName(spec.getHost())
                .orElseThrow(
                        () -> new Problem(
                                "InvalidHost",
                                "spec.host is no DNS name. Give the cluster's entry in spec.services a route.hostname such as api.example.com."));
        Problem claimed = new Problem(
                Admission.CLAIMED, "Another Route or cluster has the host %s. Choose another name.".formatted(name));
        if (!claim(name, route.getMetadata().getNamespace())) {
            throw claimed;
        }
        if (spec.getTls() == null || !"passthrough".equals(spec.getTls().getTermination())) {
            throw new Problem(
                    "UnsupportedTermination",
                    "spec.tls.termination must be passthrough: the shared router holds no keys.");
        }
        Backend backend = backend(
                route.getMetadata().getNamespace(),
                serviceName(route),
                Optional.ofNullable(spec.getPort()).map(RoutePort::getTargetPort));
        Backend holder = config.byName().putIfAbsent(name, backend);
        if (holder != null && !holder.equals(backend)) {
            throw claimed;
        }
    }

    /** An OpenShift cluster's API server is also reached without a Route: by the cluster's ID, and by its custom DNS name. */
    private void addApiServer(String namespace, HostedCluster cluster) {
        Optional<String> alias =
                dnsName(cluster.getSpec().kubeAPIServerDNSName()).filter(name -> claim(name, namespace));
        Backend backend = backend(namespace, API_SERVICE, Optional.empty());
        Optional.ofNullable(cluster.getSpec().clusterID())
                .filter(id -> id.matches(Syntax.UUID))
                .ifPresent(id -> config.byId().putIfAbsent(id.toLowerCase(Locale.ROOT), backend));
        alias.ifPresent(name -> config.byName().putIfAbsent(name, backend));
    }

    private Backend backend(String namespace, String name, Optional<IntOrString> targetPort) {
        Optional<ServiceSpec> service = Optional.ofNullable(services.get(new ResourceID(name, namespace)))
                .map(Service::getSpec);
        Optional<Host> address = service.map(ServiceSpec::getClusterIP)
                .flatMap(Host::parse)
                .filter(host -> host.family().isPresent());
        Optional<ServicePort> port = service.stream()
                .flatMap(spec -> spec.getPorts().stream())
                .filter(candidate -> targetPort
                        .map(wanted -> wanted.equals(candidate.getTargetPort())
                                || wanted.getValue().equals(candidate.getName()))
                        .orElse(true))
                .findFirst();
        if (address.isEmpty() || port.isEmpty()) {
            throw new Problem(
                    "ServiceNotFound",
                    "spec.to and spec.port lead to no port of a Service with a cluster IP. If this lasts, correct them.");
        }
        int number = port.get().getPort();
        return new Backend(
                "%s.%s.%d".formatted(namespace, name, number),
                address.get(),
                number,
                allowed(requireNonNull(clusters.get(namespace)), name));
    }

    /** An invalid range refuses the Route, because skipping it could leave an empty list, which admits everyone. */
    private static List<Cidr> allowed(HostedCluster cluster, String service) {
        if (Flavour.of(cluster) == Flavour.KUBERNETES && !service.equals(API_SERVICE)) {
            return List.of();
        }
        return Optional.ofNullable(cluster.getSpec().networking().apiServer())
                .map(Networking.ApiServer::allowedCIDRBlocks)
                .orElse(List.of())
                .stream()
                .map(
                        text -> Cidr.parse(text.strip())
                                .orElseThrow(
                                        () -> new Problem(
                                                "InvalidAllowedRanges",
                                                "The cluster's spec.networking.apiServer.allowedCIDRBlocks holds what is no range. Write each like 192.0.2.0/24.")))
                .toList();
    }

    private static Optional<String> dnsName(@Nullable String text) {
        return Optional.ofNullable(text)
                .flatMap(Host::parse)
                .filter(host -> host.family().isEmpty())
                .map(Host::toString);
    }

    private static String serviceName(Route route) {
        return Optional.ofNullable(route.getSpec().getTo())
                .map(RouteTargetReference::getName)
                .orElse("");
    }
}
