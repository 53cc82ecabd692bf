package io.hostplane.hostedcluster.flavour.openshift;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.value.Host;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.status.IgnitionStatus;
import io.hostplane.hostedcluster.cluster.status.RepeatedConditions;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an OpenShift cluster's ignition server shows of itself.
 *
 * @param services the proxy's Service and then the server's, as far as they exist
 */
record IgnitionServerStatus(Optional<Deployment> deployment, List<Service> services, Optional<Route> route)
        implements IgnitionStatus {
    private static final String SERVER = "ignition-server";
    private static final String PROXY = "ignition-server-proxy";

    static final IgnitionServerStatus NONE = new IgnitionServerStatus(Optional.empty(), List.of(), Optional.empty());

    /** Other controllers make these objects, so they are watched by name. */
    static IgnitionServerStatus observe(Context<HostedCluster> context, boolean routesServed) {
        ServicePublishing.Type type = strategy(context.getPrimaryResource())
                .map(ServicePublishing.Strategy::type)
                .orElse(ServicePublishing.Type.NONE);
        return new IgnitionServerStatus(
                read(context, Deployment.class, SERVER).findFirst(),
                type == ServicePublishing.Type.NODE_PORT
                        ? read(context, Service.class, PROXY, SERVER).toList()
                        : List.of(),
                type == ServicePublishing.Type.ROUTE && routesServed
                        ? read(context, Route.class, SERVER).findFirst()
                        : Optional.empty());
    }

    @Override
    public Optional<String> endpoint(HostedCluster cluster) {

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

    @Override
    public Optional<Verdict> verdict(RepeatedConditions conditions) {
        return Optional.of(availability());
    }

    private Verdict availability() {
        String type = ConditionTypes.IGNITION_AVAILABLE;
        if (deployment.isEmpty()) {
            return Verdict.neutral(type, false, Reasons.NOT_FOUND, "There is no Deployment " + SERVER + " yet.");
        }
        boolean available = Stream.ofNullable(deployment.get().getStatus())
                .flatMap(status -> status.getConditions().stream())
                .anyMatch(condition -> condition.getType().equals("Available")
                        && condition.getStatus().equals("True"));
        return available
                ? Verdict.neutral(type, true, Reasons.AS_EXPECTED, "The ignition server is available.")
                : Verdict.neutral(
                        type,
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
