package io.hostplane.ignition.openshift;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.openshift.api.model.Route;
import io.fabric8.openshift.api.model.RouteBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Platform;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.api.v1beta1.platform.AzurePlatform;
import io.hostplane.api.value.Host;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Sha256;
import io.hostplane.support.workload.Routers;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** How workers reach the server: its Services, its Route, and the hosts that its certificate must name. */
record ServerEndpoint(IgnitionServerInputs inputs, ServicePublishing.Strategy strategy) {
    static final String NOT_ADMITTED = "RouteNotAdmitted";

    private static final int SERVER_PORT = 9090;
    private static final int PROXY_PORT = 8443;
    private static final int MAX_LABEL_LENGTH = 63;
    private static final int HASH_LENGTH = 8;

    static ServerEndpoint of(IgnitionServerInputs inputs) {
        return inputs.spec().services().stream()
                .filter(entry -> entry.service() == ServicePublishing.Service.IGNITION)
                .map(ServicePublishing::servicePublishingStrategy)
                .filter(strategy -> strategy.type() == ServicePublishing.Type.ROUTE
                        || strategy.type() == ServicePublishing.Type.NODE_PORT)
                .findFirst()
                .map(strategy -> new ServerEndpoint(inputs, strategy))
                .orElseThrow(() -> Problem.invalid(
                        "spec.services does not publish Ignition as Route or NodePort. Create the cluster again with one of those, or set the annotation %s."
                                .formatted(IgnitionServerInputs.DISABLE)));
    }

    boolean usesRoute() {
        return strategy.type() == ServicePublishing.Type.ROUTE;
    }

    List<Service> services() {
        Service server = service(IgnitionServerInputs.SERVER, SERVER_PORT);
        return inputs.hasProxy() ? List.of(server, service(IgnitionServerInputs.PROXY, PROXY_PORT)) : List.of(server);
    }

    Route route(Optional<Route> existing) {
        ObjectMeta metadata = inputs.dependentMetadata(IgnitionServerInputs.SERVER);
        Optional<String> chosen = Optional.ofNullable(strategy.route())
                .map(ServicePublishing.Hostname::hostname)
                .flatMap(Host::parse)
                .map(Host::toString);
        if (isPrivate() || chosen.isPresent() || inputs.request().ownRouter()) {
            // The control plane's own router selects on this.
            metadata.getLabels().put(Metadata.CONTROL_PLANE_LABEL, inputs.namespace());
        }
        if (isPrivate()) {
            metadata.getLabels().put(Metadata.GROUP + "/internal-route", "true");
        }
        Optional<String> host = isPrivate()
                ? Optional.of("%s.apps.%s.hypershift.local"
                        .formatted(
                                IgnitionServerInputs.SERVER,
                                inputs.controlPlane().getMetadata().getName()))
                : chosen.or(() -> shortenedHost(existing));
        return new RouteBuilder()
                .withMetadata(metadata)
                .withNewSpec()
                .withHost(host.orElse(null))
                .withNewTo("Service", inputs.front(), 100)
                .withNewTls()
                .withTermination("passthrough")
                .withInsecureEdgeTerminationPolicy("None")
                .endTls()
                .endSpec()
                .build();
    }

    Host nodePortHost() {
        return Optional.ofNullable(strategy.nodePort())
                .flatMap(published -> Host.parse(published.address()))
                .orElseThrow(
                        () -> Problem.invalid(
                                "spec.services has no DNS name or IP address in Ignition's nodePort.address. It is immutable: create the cluster again."));
    }

    /** Empty while a router may still answer. Throws a {@link Problem} if all that have answered refuse the Route. */
    static List<Host> admittedHosts(Route route) {
        Routers.refusal(route).ifPresent(answer -> {
            throw new Problem(
                    NOT_ADMITTED,
                    "The router refuses %s (%s). Free its host, or correct the router."
                            .formatted(
                                    Metadata.describe(route),
                                    Stream.of(answer.getReason(), answer.getMessage())
                                            .filter(Objects::nonNull)
                                            .collect(joining(": "))));
        });
        return Routers.of(route)
                .filter(Routers::admits)
                .flatMap(router -> Optional.ofNullable(router.getHost()).flatMap(Host::parse).stream())
                .distinct()
                .toList();
    }

    private Service service(String name, int targetPort) {
        boolean onNodes = !usesRoute() && name.equals(inputs.front());
        Optional<Integer> nodePort = Optional.ofNullable(strategy.nodePort())
                .map(ServicePublishing.NodePort::port)
                .filter(port -> onNodes && port != 0);
        return new ServiceBuilder()
                .withMetadata(inputs.metadata(name))
                .withNewSpec()
                .withType(onNodes ? "NodePort" : "ClusterIP")
                .withSelector(IgnitionServerInputs.selector(name))
                .addNewPort()
                .withName("https")
                .withProtocol("TCP")
                .withPort(443)
                .withTargetPort(new IntOrString(targetPort))
                .withNodePort(nodePort.orElse(null))
                .endPort()
                .endSpec()
                .build();
    }

    /** A router's own choice begins with {@code <route>-<namespace>}, which may be too long for a DNS label. */
    private Optional<String> shortenedHost(Optional<Route> existing) {
        String label = IgnitionServerInputs.SERVER + "-" + inputs.namespace();
        if (label.length() < MAX_LABEL_LENGTH) {
            return Optional.empty();
        }
        String shortened = label.substring(0, MAX_LABEL_LENGTH - HASH_LENGTH - 1) + "-"
                + Sha256.of(label).substring(0, HASH_LENGTH);
        // Workers' user data names the host that the Route has, whoever chose it.
        return existing.map(route -> route.getSpec().getHost())
                .or(() -> inputs.request().ingressDomain().map(domain -> shortened + "." + domain));
    }

    private boolean isPrivate() {
        Platform platform = inputs.spec().platform();
        return switch (platform.type()) {
            case AWS ->
                Optional.ofNullable(platform.aws())
                        .map(AwsPlatform::endpointAccess)
                        .filter(access -> access != AwsPlatform.EndpointAccess.PUBLIC)
                        .isPresent();
            case AZURE ->
                Optional.ofNullable(platform.azure())
                        .map(AzurePlatform::topology)
                        .filter(topology -> topology.endsWith("Private"))
                        .isPresent();
            default -> false;
        };
    }
}
