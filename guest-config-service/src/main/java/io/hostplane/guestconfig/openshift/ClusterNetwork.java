package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.openshift.platform.GuestPlatform;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;

/** The guest's address ranges, and the settings of its network plugin. */
final class ClusterNetwork {
    private static final ObjectName OPERATOR = new Kind("operator.openshift.io/v1", "Network").named("cluster");

    private ClusterNetwork() {}

    static void config(GuestInputs inputs, Plan plan) {
        ObjectNode ranges = JsonFields.of(
                "/serviceNetwork", inputs.spec("/networking/serviceNetwork").findValuesAsText("cidr"));
        for (JsonNode pods : inputs.spec("/networking/clusterNetwork")) {
            String range = pods.path("cidr").asText();
            int usual = range.contains(":") ? 64 : 23;
            int given = pods.path("hostPrefix").asInt();
            ranges.withArray("/clusterNetwork")
                    .addObject()
                    .put("cidr", range)
                    .put("hostPrefix", given == 0 ? usual : given);
        }
        ObjectNode network = JsonFields.of(GlobalConfig.the("Network"), "/spec", ranges);
        JsonFields.put(network, "/spec/networkType", inputs.spec("/networking/networkType"));
        JsonNode given = inputs.spec("/configuration/network");
        JsonFields.put(network, "/spec/externalIP", given.path("externalIP"));
        JsonFields.put(network, "/spec/serviceNodePortRange", given.path("serviceNodePortRange"));
        GuestObject object = given.isObject()
                ? JsonFields.owning(network, "externalIP", "serviceNodePortRange")
                : GuestObject.of(network);
        // The proxy's exceptions come from the status, which the network operator cannot write before it has them.
        plan.apply(
                inputs.spec("/configuration/proxy").isObject()
                        ? object.defaulting(JsonFields.of("/status", ranges))
                        : object);
    }

    static void operator(GuestInputs inputs, Plan plan) {
        JsonNode given = inputs.spec("/operatorConfiguration/clusterNetworkOperator");
        ObjectNode enforced = Json.object();
        ObjectNode defaults = Json.object();
        if (inputs.text("/networking/networkType").equals("OVNKubernetes")) {
            JsonFields.put(enforced, "/ovnKubernetesConfig", given.path("ovnKubernetesConfig"));
        }
        GuestPlatform.of(inputs).adaptNetwork(enforced, defaults);

        ObjectNode operator = GuestObject.blank(OPERATOR);
        ObjectNode ifMissing = JsonFields.of("/spec/managementState", "Managed");
        if (!enforced.isEmpty()) {
            JsonFields.put(operator, "/spec/defaultNetwork", enforced);
        }
        if (!defaults.isEmpty()) {
            JsonFields.put(ifMissing, "/spec/defaultNetwork", Json.merged(defaults, enforced));
        }
        if (given.path("disableMultiNetwork").asBoolean()) {
            JsonFields.put(operator, "/spec/disableMultiNetwork", true);
        }
        plan.apply(GuestObject.of(operator).defaulting(ifMissing));
    }
}
