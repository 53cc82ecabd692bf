package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Plan;
import java.util.Map;

/** Plans the cluster-wide proxy. The guest's admin owns it, unless the spec sets one. */
final class Proxy {
    static final ObjectName NAME = GlobalConfig.the("Proxy");

    /** Marks settings that came from the spec. The payload's config operator uses it too. */
    private static final String FROM_SPEC = "hypershift.io/hosted-cluster-proxy-config";

    private Proxy() {}

    static void plan(GuestInputs inputs, Plan plan) {
        JsonNode given = inputs.spec("/configuration/proxy");
        if (!given.isObject()) {
            inputs.guest(NAME)
                    .filter(live -> live.at("/metadata/annotations").has(FROM_SPEC))
                    .ifPresent(live -> plan.add(emptying(live)));
            plan.apply(JsonFields.of(NAME, "/spec", Map.of()));
            return;
        }
        // The name comes from the spec alone. A copy under an earlier name is pruned as any object is.
        String authorities = given.at("/trustedCA/name").asText();
        if (!authorities.isEmpty()) {
            plan.apply(inputs.copy(authorities, "openshift-config"));
        }
        ObjectNode proxy = JsonFields.of(NAME, "/spec", given);
        proxy.withObject("/metadata/annotations").put(FROM_SPEC, "true");
        plan.apply(JsonFields.owning(proxy, "httpProxy", "httpsProxy", "noProxy", "readinessEndpoints", "trustedCA"));
    }

    private static Plan.Patch emptying(ObjectNode live) {
        ObjectNode changes = Json.object();
        changes.withObject("/metadata/annotations").putNull(FROM_SPEC);
        live.path("spec")
                .forEachEntry((field, unused) -> changes.withObject("/spec").putNull(field));
        return new Plan.Patch(live, changes);
    }
}
