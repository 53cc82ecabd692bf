package io.hostplane.hostedcluster.addon.ingress;

import io.fabric8.openshift.api.model.Route;
import io.fabric8.openshift.api.model.RouteIngress;
import io.fabric8.openshift.api.model.RouteIngressBuilder;
import io.fabric8.openshift.api.model.RouteIngressCondition;
import io.hostplane.common.status.Problem;
import io.hostplane.support.workload.Routers;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The router's entry in a Route's status. Other routers' entries stay. */
final class Admission {
    static final String CLAIMED = "HostAlreadyClaimed";

    private static final String ROUTER = "router";

    private Admission() {}

    /** Returns whether this router has already granted the Route its current host, even if it refused the Route for another reason. */
    static boolean holdsItsHost(Route route) {
        return own(route)
                .filter(entry -> Objects.equals(entry.getHost(), route.getSpec().getHost()))
                .flatMap(Routers::answer)
                .filter(condition -> !CLAIMED.equals(condition.getReason()))
                .isPresent();
    }

    /**
     * Returns the Route's new {@code status.ingress}, or empty if that needs no change.
     *
     * @param address the router's address, from which DNS records are made. While it is empty, the last one stays.
     */
    static Optional<List<RouteIngress>> entries(
            Route route, Optional<Problem> refusal, Optional<String> address, Instant now) {
        Optional<RouteIngress> before = own(route);
        String status = refusal.isEmpty() ? "True" : "False";
        RouteIngress entry = new RouteIngressBuilder()
                .withRouterName(ROUTER)
                .withHost(route.getSpec().getHost())
                .withWildcardPolicy("None")
                .withRouterCanonicalHostname(address.or(() -> before.map(RouteIngress::getRouterCanonicalHostname))
                        .orElse(null))
                .addNewCondition()
                .withType(Routers.ADMITTED)
                .withStatus(status)
                .withReason(refusal.map(Problem::reason).orElse(null))
                .withMessage(refusal.map(Problem::message).orElse(null))
                .withLastTransitionTime(before.flatMap(Routers::answer)
                        .filter(condition -> condition.getStatus().equals(status))
                        .map(RouteIngressCondition::getLastTransitionTime)
                        .orElse(now.truncatedTo(ChronoUnit.SECONDS).toString()))
                .endCondition()
                .build();
        return before.equals(Optional.of(entry))
                ? Optional.empty()
                : Optional.of(Stream.concat(
                                Stream.of(entry),
                                Routers.of(route).filter(other -> !ROUTER.equals(other.getRouterName())))
                        .toList());
    }

    private static Optional<RouteIngress> own(Route route) {
        return Routers.of(route)
                .filter(entry -> ROUTER.equals(entry.getRouterName()))
                .findFirst();
    }
}
