package io.hostplane.hostedcluster.cluster.status;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.Host;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Verdict;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a cluster's ignition server shows of itself.
 *
 * @param services those that exist of the proxy's and the server's own, in that order
 * @param shared the address of ignition-service, for the Kubernetes flavour
 */
public record Ignition(
        Optional<Deployment> deployment, List<Service> services, Optional<Route> route, Optional<String> shared) {
    private static final String SERVER = "ignition-server";
    private static final String PROXY = "ignition-server-proxy";

    public static final Ignition NONE = new Ignition(Optional.empty(), List.of(), Optional.empty(), Optional.empty());

    /** For the Kubernetes flavour. */
    public static Ignition observeShared(Context<HostedCluster> context) {
        return new Ignition(
                Optional.empty(),
                List.of(),
                Optional.empty(),
                read(context, ConfigMap.class, IgnitionEndpoint.CONFIG_MAP)
                        .findFirst()
                        .map(published -> Specs.valid(() -> IgnitionEndpoint.read(published))
                                .address()));
    }

    /** Others make these objects, so they are followed by name. */
    public static Ignition observe(Context<HostedCluster> context, boolean routesServed) {
        ServicePublishing.Type type = strategy(context.getPrimaryResource())
                .map(ServicePublishing.Strategy::type)
                .orElse(ServicePublishing.Type.NONE);
        return new Ignition(
                read(context, Deployment.class, SERVER).findFirst(),
                type == ServicePublishing.Type.NODE_PORT
                        ? read(context, Service.class, PROXY, SERVER).toList()
                        : List.of(),
                type == ServicePublishing.Type.ROUTE && routesServed
                        ? read(context, Route.class, SERVER).findFirst()
                        : Optional.empty(),
                Optional.empty());
    }

    /** A host, with a port unless a router serves it. */
    public Optional<String> endpoint(HostedCluster cluster) {
        if (Flavour.of(cluster) == Flavour.KUBERNETES) {
            return shared;
        }
        Optional<ServicePublishing.Strategy> strategy = strategy(cluster);
        return strategy.map(ServicePublishing.Strategy::nodePort)
                .flatMap(published -> nodePort()
                        .map(port -> new Endpoint(
                                        Host.parse(published.address())
                                                .map(Host::toString)
                                                .orElse(published.address()),
                                        port)
                                .authority()))
                .or(() -> strategy.map(ServicePublishing.Strategy::route)
                        .map(ServicePublishing.Hostname::hostname)
                        .filter(name -> !name.isEmpty()))
                .or(() -> route.map(it -> it.getSpec().getHost()));
    }

    public Verdict verdict() {
        if (deployment.isEmpty()) {
            return Verdict.neutral(
                    ConditionTypes.IGNITION_AVAILABLE,
                    false,
                    Reasons.NOT_FOUND,
                    "There is no Deployment " + SERVER + " yet.");
        }
        boolean available = Stream.ofNullable(deployment.get().getStatus())
                .flatMap(status -> status.getConditions().stream())
                .anyMatch(condition -> condition.getType().equals("Available")
                        && condition.getStatus().equals("True"));
        return available
                ? Verdict.neutral(
                        ConditionTypes.IGNITION_AVAILABLE,
                        true,
                        Reasons.AS_EXPECTED,
                        "The ignition server is available.")
                : Verdict.neutral(
                        ConditionTypes.IGNITION_AVAILABLE,
                        false,
                        Reasons.WAITING_FOR_AVAILABLE,
                        "Waiting for " + Metadata.describe(deployment.get()) + ".");
    }

    private Optional<Integer> nodePort() {
        return services.stream()
                .flatMap(service -> service.getSpec().getPorts().stream().limit(1))
                .map(ServicePort::getNodePort)
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static Optional<ServicePublishing.Strategy> strategy(HostedCluster cluster) {
        return cluster.getSpec().services().stream()
                .filter(entry -> entry.service() == ServicePublishing.Service.IGNITION)
                .map(ServicePublishing::servicePublishingStrategy)
                .findFirst();
    }

    private static <T extends HasMetadata> Stream<T> read(
            Context<HostedCluster> context, Class<T> kind, String... names) {
        List<ResourceID> ids = Stream.of(names)
                .map(name -> new ResourceID(name, Names.controlPlaneNamespace(context.getPrimaryResource())))
                .toList();
        return ids.stream()
                .map(ReferencedObjects.read(context, kind, "ignition", Set.copyOf(ids))::get)
                .filter(Objects::nonNull);
    }
}
