package io.hostplane.guestconfig.openshift;

import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.Map;

/** Plans the basic objects that OpenShift's installer would create. */
final class Basics {
    private static final ObjectName ENDPOINTS = new Kind("v1", "Endpoints").named("default", "kubernetes");
    private static final int DEFAULT_PORT = 6443;

    private Basics() {}

    static void rbac(GuestInputs inputs, Plan plan) {
        plan.apply(Bundle.load(Basics.class, "rbac"));
        if (inputs.hasCapability(GuestInputs.INGRESS)) {
            plan.apply(Bundle.load(Basics.class, "ingress-rbac"));
        }
    }

    /** The API server writes the addresses. The port must be the one that each worker's proxy listens on. */
    static void defaultEndpoints(GuestInputs inputs, Plan plan) {
        int port = inputs.spec("/networking/apiServer/port").asInt(DEFAULT_PORT);
        inputs.guest(ENDPOINTS)
                .filter(live -> live.at("/subsets/0/ports/0/port").asInt(port) != port)
                .ifPresent(live -> plan.add(new Plan.Patch(
                        live,
                        JsonFields.put(
                                JsonFields.of("/subsets", live.path("subsets")), "/subsets/0/ports/0/port", port))));
    }

    /** The version stays the one that the cluster was installed with. */
    static void install(GuestInputs inputs, Plan plan) {
        plan.apply(GuestObject.of(
                        GuestObject.configMap("openshift-config", "openshift-install", Map.of("invoker", "hypershift")))
                .defaulting(JsonFields.of("/data/version", inputs.release().version())));
    }
}
