package io.hostplane.guestconfig.openshift;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.Plan;
import java.util.List;
import java.util.stream.Stream;

/** The API groups that servers of the control plane provide. The guest's Endpoints hold their management addresses. */
final class AggregatedApis {
    private static final int OPENSHIFT_PRIORITY = 9900;

    private AggregatedApis() {}

    static void openShift(GuestInputs inputs, Plan plan) {
        serve(
                inputs,
                plan,
                "openshift-apiserver",
                OPENSHIFT_PRIORITY,
                ofOpenShift(
                        "apps",
                        "authorization",
                        "build",
                        "image",
                        "project",
                        "quota",
                        "route",
                        "security",
                        "template"));
    }

    static void oauth(GuestInputs inputs, Plan plan) {
        if (inputs.hasOAuth()) {
            serve(inputs, plan, "openshift-oauth-apiserver", OPENSHIFT_PRIORITY, ofOpenShift("oauth", "user"));
        }
    }

    static void packages(GuestInputs inputs, Plan plan) {
        serve(inputs, plan, "packageserver", 2000, List.of("packages.operators.coreos.com"));
    }

    private static List<String> ofOpenShift(String... groups) {
        return Stream.of(groups).map(group -> group + ".openshift.io").toList();
    }

    private static void serve(GuestInputs inputs, Plan plan, String server, int priority, List<String> groups) {
        Bundle bundle = Bundle.load(AggregatedApis.class, "aggregated-api");
        plan.apply(JsonFields.put(bundle.get("Service"), "/metadata/name", server));
        for (String group : groups) {
            ObjectNode api = JsonFields.put(bundle.get("APIService").deepCopy(), "/metadata/name", "v1." + group);
            api.withObject("/spec")
                    .put("group", group)
                    .put("groupPriorityMinimum", priority)
                    .put("caBundle", inputs.rootAuthority())
                    .withObject("/service")
                    .put("name", server);
            plan.apply(api);
        }
        String address = requireNonNullElse(inputs.service(server).getSpec().getClusterIP(), "");
        if (address.isEmpty() || address.equals("None")) {
            throw GuestInputs.waiting("Service %s/%s has no cluster IP."
                    .formatted(inputs.controlPlaneObjects().namespace(), server));
        }
        plan.apply(JsonFields.put(
                JsonFields.put(bundle.get("Endpoints"), "/metadata/name", server),
                "/subsets/0/addresses/0/ip",
                address));
    }
}
