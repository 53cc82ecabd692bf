package io.hostplane.controlplane.pod;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.v1beta1.AvailabilityPolicy;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.component.KonnectivityServer;
import io.hostplane.controlplane.component.KubeApiServer;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.support.spec.Specs;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that only pods need to know of a HostedControlPlane.
 *
 * @param tunnel the konnectivity server, unless it is switched off
 * @param advertiseAddress where the guest's pods reach the API server, if not at its published address
 */
record PodSettings(
        String namespace,
        HostedControlPlane controlPlane,
        ControlPlaneOptions options,
        GuestConfiguration configuration,
        Images images,
        Publication apiServer,
        Optional<Publication> tunnel,
        Optional<Host> advertiseAddress) {

    private static final int LAST_PORT = 65_535;

    /** A cluster that has dedicated nodes gets a pair of them. */
    private static final int DEDICATED_NODES = 2;

    /** Throws a {@link Problem} for a spec that must not be run. */
    static PodSettings of(
            HostedControlPlane controlPlane,
            Settings settings,
            PodRuntimeProperties properties,
            Set<String> runningImages) {
        HostedControlPlaneSpec spec = controlPlane.getSpec();
        Images images = new Images(
                spec.releaseImage(),
                settings.target(),
                settings.options(),
                settings.configuration(),
                properties,
                runningImages);
        // Resolving the images here refuses a forbidden one before any object is created.
        images.of(Component.API_SERVER);
        settings.configuration().additions().forEach((program, added) -> {
            if (added.image().isPresent()) {
                images.of(program);
            }
        });
        apiServerSpec(spec)
                .map(Networking.ApiServer::port)
                .filter(port -> port < 0 || port > LAST_PORT)
                .ifPresent(port -> {
                    throw Problem.invalid(
                            "spec.networking.apiServer.port is %d, which is no port. Remove it.".formatted(port));
                });
        return new PodSettings(
                settings.namespace(),
                controlPlane,
                settings.options(),
                settings.configuration(),
                images,
                Publication.of(
                        settings.namespace(),
                        Component.API_SERVER,
                        "APIServer",
                        KubeApiServer.PORT.inPod(),
                        settings.publishing(),
                        Specs.valid(settings.options()::sharedIngress),
                        allowedRanges(spec),
                        LoadBalancer.of(
                                settings.options(),
                                ControlPlaneOptions.LOAD_BALANCER_PORT,
                                KubeApiServer.PORT.inPod(),
                                properties.loadBalancersKeepClientAddress()),
                        settings.configuration()
                                .additionsTo(Component.API_SERVER)
                                .serviceAnnotations()),
                Specs.valid(settings.options()::konnectivity) ? Optional.of(tunnel(spec, settings)) : Optional.empty(),
                advertiseAddress(spec));
    }

    static Set<String> appliedFields(HostedControlPlaneSpec spec) {
        Set<String> fields = new HashSet<>(Set.of(
                "controllerAvailabilityPolicy",
                "labels",
                "nodeSelector",
                "tolerations",
                "etcd.managed.storage.persistentVolume",
                "networking.apiServer.allowedCIDRBlocks",
                "networking.apiServer.advertiseAddress"));
        if (apiServerSpec(spec).map(Networking.ApiServer::advertiseAddress).isPresent()) {
            fields.add("networking.apiServer.port");
        }
        return fields;
    }

    HostedControlPlaneSpec spec() {
        return controlPlane.getSpec();
    }

    RolloutTarget target() {
        return images.target();
    }

    /** The replicas that should run now. A stopped component keeps its workload, so that stopping changes no pod template. */
    int running(String component) {
        return Component.runs(component, target()) ? replicas(component) : 0;
    }

    int replicas(String component) {
        if (spec().controllerAvailabilityPolicy() == AvailabilityPolicy.SINGLE_REPLICA) {
            return 1;
        }
        return isOnDedicatedNodes(component)
                ? DEDICATED_NODES
                : Components.named(component).highlyAvailableReplicas();
    }

    boolean isOnDedicatedNodes(String component) {
        return component.equals(Component.API_SERVER) && options.hasDedicatedNodes();
    }

    Optional<Integer> advertisePort() {
        return apiServerSpec(spec()).map(Networking.ApiServer::port).filter(port -> port != 0);
    }

    private static Publication tunnel(HostedControlPlaneSpec spec, Settings settings) {
        ServicePublishing.Strategy strategy = Specs.konnectivityPublishing(spec.services())
                .orElseThrow(() -> Problem.invalid(
                        "spec.services has no entry for Konnectivity. Create the cluster with one, or annotate it with %s: \"false\"."
                                .formatted(ControlPlaneOptions.KONNECTIVITY)));
        return Publication.of(
                settings.namespace(),
                KonnectivityServer.NAME,
                "Konnectivity",
                KonnectivityServer.AGENT_PORT.inPod(),
                strategy,
                Specs.valid(settings.options()::sharedIngress),
                List.of(),
                LoadBalancer.of(
                        settings.options(),
                        ControlPlaneOptions.KONNECTIVITY_LOAD_BALANCER_PORT,
                        KonnectivityServer.AGENT_PORT.inPod(),
                        false),
                settings.configuration().additionsTo(KonnectivityServer.NAME).serviceAnnotations());
    }

    private static List<Cidr> allowedRanges(HostedControlPlaneSpec spec) {
        return apiServerSpec(spec).map(Networking.ApiServer::allowedCIDRBlocks).orElse(List.of()).stream()
                .map(text -> Cidr.parse(text.strip())
                        .orElseThrow(() -> Problem.invalid(
                                "spec.networking.apiServer.allowedCIDRBlocks holds '%s'. Write each like 192.0.2.0/24."
                                        .formatted(text))))
                .toList();
    }

    private static Optional<Host> advertiseAddress(HostedControlPlaneSpec spec) {
        return apiServerSpec(spec)
                .map(Networking.ApiServer::advertiseAddress)
                .filter(text -> !text.isBlank())
                .map(text -> Host.parse(text)
                        .filter(Host::isRoutable)
                        .orElseThrow(() -> Problem.invalid(
                                "spec.networking.apiServer.advertiseAddress (%s) is no address that pods could reach. Remove it."
                                        .formatted(text))));
    }

    private static Optional<Networking.ApiServer> apiServerSpec(HostedControlPlaneSpec spec) {
        return Optional.ofNullable(spec.networking().apiServer());
    }
}
