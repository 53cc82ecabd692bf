package io.hostplane.support.workload;

import io.fabric8.openshift.api.model.Route;
import io.fabric8.openshift.api.model.RouteIngress;
import io.fabric8.openshift.api.model.RouteIngressCondition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What routers have answered to a Route. A service that uses this brings fabric8's {@code openshift-model}. */
public final class Routers {
    public static final String ADMITTED = "Admitted";

    private Routers() {}

    /** One entry for each router that has seen the Route. */
    public static Stream<RouteIngress> of(Route route) {
        return Stream.ofNullable(route.getStatus()).flatMap(status -> status.getIngress().stream());
    }

    public static Optional<RouteIngressCondition> answer(RouteIngress router) {
        return router.getConditions().stream()
                .filter(condition -> ADMITTED.equals(condition.getType()))
                .findFirst();
    }

    public static boolean admits(RouteIngress router) {
        return answer(router).filter(it -> "True".equals(it.getStatus())).isPresent();
    }

    /** The first answer, if every router that has answered refuses. */
    public static Optional<RouteIngressCondition> refusal(Route route) {
        List<RouteIngressCondition> answers =
                of(route).flatMap(router -> answer(router).stream()).toList();
        return answers.stream().allMatch(answer -> "False".equals(answer.getStatus()))
                ? answers.stream().findFirst()
                : Optional.empty();
    }
}
