package io.hostplane.controlplane.pod;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.openshift.api.model.Route;
import io.fabric8.openshift.api.model.SecurityContextConstraints;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ServiceLb;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.leader.Leadership;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.ControlPlaneRuntime;
import io.hostplane.controlplane.runtime.GuestMonitor;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.network.ManagementNetworkCache;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Profile;
import org.springframework.util.function.SingletonSupplier;

/** Runs control planes as pods of the management cluster. */
@org.springframework.stereotype.Component
@Profile("!local")
@EnableConfigurationProperties(PodRuntimeProperties.class)
final class PodRuntime implements ControlPlaneRuntime {
    private final PodRuntimeProperties properties;
    private final ApiDiscovery discovery;
    private final Leadership leadership;
    private final Clock clock;
    private final Destinations destinations;
    private final ManagementNetworkCache network;

    /** This is read when the controller starts, so that it agrees with the caches. */
    private volatile boolean routesServed;

    PodRuntime(
            PodRuntimeProperties properties,
            ApiDiscovery discovery,
            Leadership leadership,
            Clock clock,
            Destinations destinations,
            ManagementNetworkCache network) {
        this.properties = properties;
        this.discovery = discovery;
        this.leadership = leadership;
        this.clock = clock;
        this.destinations = destinations;
        this.network = network;
    }

    @Override
    public List<Class<? extends HasMetadata>> kinds() {
        List<Class<? extends HasMetadata>> kinds = new ArrayList<>(List.of(
                Service.class,
                NetworkPolicy.class,
                StatefulSet.class,
                Deployment.class,
                PodDisruptionBudget.class,
                Pod.class,
                PersistentVolumeClaim.class));
        routesServed = discovery.serves(Route.class);
        if (routesServed) {
            kinds.add(Route.class);
        }
        return kinds;
    }

    @Override
    public List<EventSource<?, HostedControlPlane>> eventSources(EventSourceContext<HostedControlPlane> context) {
        return List.of(network.eventSource(context, destinations::essence));
    }

    @Override
    public GuestMonitor monitor(EventSourceContext<HostedControlPlane> context) {
        return new GuestMonitor();
    }

    @Override
    public ControlPlaneDeployer deployer(Context<HostedControlPlane> context, Applier applier) {
        KubernetesClient client = context.getClient();
        HostedControlPlane controlPlane = context.getPrimaryResource();
        Supplier<List<Event>> events = SingletonSupplier.of(() -> client.v1()
                .events()
                .inNamespace(controlPlane.getMetadata().getNamespace())
                .list()
                .getItems());
        Surroundings surroundings = new Surroundings(
                properties,
                destinations,
                requireNonNullElse(client.getNamespace(), "default"),
                routesServed,
                discovery.serves(SecurityContextConstraints.class),
                port -> hasNodePort(client, port),
                () -> ServiceLb.find(ApiReader.of(client)));
        return new PodDeployer(
                controlPlane,
                applier,
                surroundings,
                new Diagnosis(clock.instant(), events),
                new GuestWatch(GuestMonitor.of(context), ResourceID.fromResource(controlPlane), leadership));
    }

    private static boolean hasNodePort(KubernetesClient client, int port) {
        return client.services().inAnyNamespace().list().getItems().stream()
                .map(Service::getSpec)
                .flatMap(spec -> Stream.concat(
                        spec.getPorts().stream().map(ServicePort::getNodePort),
                        Stream.of(spec.getHealthCheckNodePort())))
                .anyMatch(Integer.valueOf(port)::equals);
    }
}
