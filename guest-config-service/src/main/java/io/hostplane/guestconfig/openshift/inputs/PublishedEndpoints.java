package io.hostplane.guestconfig.openshift.inputs;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.remote.Json;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where the control plane has published the servers that its guest needs to know of. */
public final class PublishedEndpoints {
    private static final int HTTPS = 443;
    private static final Pattern URL = Pattern.compile("https://\\[?([^/\\[\\]]+?)]?(?::(\\d{1,5}))?/.*");

    private PublishedEndpoints() {}

    public static Endpoint konnectivity(GuestInputs inputs) {
        return published(inputs, "Konnectivity", "konnectivity-server", List.of("konnectivity-server"));
    }

    /** Prefers the address in the control plane's status, since the control plane chooses among several Routes. */
    public static Endpoint oauth(GuestInputs inputs) {
        Matcher url = URL.matcher(
                requireNonNullElse(inputs.common().controlPlane().status().oauthCallbackURLTemplate(), ""));
        return url.matches()
                ? new Endpoint(url.group(1), url.group(2) == null ? HTTPS : Integer.parseInt(url.group(2)))
                : published(
                        inputs, "OAuthServer", "oauth-openshift", List.of("oauth", "oauth-private", "oauth-internal"));
    }

    private static Endpoint published(GuestInputs inputs, String entry, String service, List<String> routes) {
        JsonNode strategy = inputs.spec("/services")
                .valueStream()
                .filter(it -> it.path("service").asText().equals(entry))
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        "spec.services has no entry for %s. Create the cluster again with one.".formatted(entry)))
                .path("servicePublishingStrategy");
        Optional<Endpoint> endpoint = switch (strategy.path("type").asText()) {
            case "Route" -> throughRoute(inputs, strategy, routes);
            case "NodePort" -> throughNodePort(strategy, Json.tree(inputs.service(service)));
            case "LoadBalancer" -> throughLoadBalancer(strategy, Json.tree(inputs.service(service)));
            default ->
                throw Problem.invalid(
                        "spec.services does not publish %s. Create the cluster again with a Route, a NodePort or a LoadBalancer for it."
                                .formatted(entry));
        };
        return endpoint.orElseThrow(
                () -> GuestInputs.waiting("The control plane has not published %s yet.".formatted(entry)));
    }

    private static Optional<Endpoint> throughRoute(GuestInputs inputs, JsonNode strategy, List<String> names) {
        List<String> routes = inputs.controlPlaneObjects().routesServed() ? names : List.of();
        Stream<JsonNode> hosts = routes.stream()
                .flatMap(name -> inputs.controlPlaneObjects().find(Route.class, name).stream())
                .map(Json::tree)
                .flatMap(route -> Stream.of(route.at("/spec/host"), route.at("/status/ingress/0/host")));
        return endpoint(Stream.concat(hosts, Stream.of(strategy.at("/route/hostname"))), HTTPS);
    }

    private static Optional<Endpoint> throughNodePort(JsonNode strategy, JsonNode service) {
        return endpoint(
                Stream.of(strategy.at("/nodePort/address")),
                service.at("/spec/ports/0/nodePort").asInt());
    }

    private static Optional<Endpoint> throughLoadBalancer(JsonNode strategy, JsonNode service) {
        JsonNode ingress = service.at("/status/loadBalancer/ingress/0");
        return endpoint(
                Stream.of(strategy.at("/loadBalancer/hostname"), ingress.path("hostname"), ingress.path("ip")),
                service.at("/spec/ports/0/port").asInt());
    }

    private static Optional<Endpoint> endpoint(Stream<JsonNode> hosts, int port) {
        return hosts.map(JsonNode::asText)
                .filter(host -> !host.isEmpty() && port > 0)
                .findFirst()
                .map(host -> new Endpoint(host, port));
    }
}
