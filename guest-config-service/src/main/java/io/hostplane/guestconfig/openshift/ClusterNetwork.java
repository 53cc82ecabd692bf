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

    static void config(GuestInputs site, Plan plan) {
        ObjectNode ranges = JsonFields.of(
                "/serviceNetwork", site.spec("/networking/serviceNetwork").findValuesAsText("cidr"));
        for (JsonNode pods : site.spec("/networking/clusterNetwork")) {
            String range = pods.path("cidr").asText();
            int usual = range.contains(":") ? 64 : 23;
            int given = pods.path("hostPrefix").asInt();
            ranges.withArray("/clusterNetwork")
                    .addObject()
                    .put("cidr", range)
                    .put("hostPrefix", given == 0 ? usual : given);
        }
        ObjectNode network = JsonFields.of(GlobalConfig.the("Network"), "/spec", ranges);
        JsonFields.put(network, "/spec/networkType", site.spec("/networking/networkType"));
        JsonNode given = site.spec("/configuration/network");
        JsonFields.put(network, "/spec/externalIP", given.path("externalIP"));
        JsonFields.put(network, "/spec/serviceNodePortRange", given.path("serviceNodePortRange"));
        GuestObject object = given.isObject()
                ? JsonFields.owning(network, "externalIP", "serviceNodePortRange")
                : GuestObject.of(network);
        // The proxy's exceptions come from the status, which the network operator cannot write before it has them.
        plan.keep(
                site.spec("/configuration/proxy").isObject()
                        ? object.defaulting(JsonFields.of("/status", ranges))
                        : object);
    }

    static void operator(GuestInputs site, Plan plan) {
        JsonNode given = site.spec("/operatorConfiguration/clusterNetworkOperator");
        ObjectNode kept = Json.object();
        ObjectNode defaults = Json.object();
        if (site.text("/networking/networkType").equals("OVNKubernetes")) {
            JsonFields.put(kept, "/ovnKubernetesConfig", given.path("ovnKubernetesConfig"));
        }
        GuestPlatform.of(site).adaptNetwork(kept, defaults);

        ObjectNode operator = GuestObject.blank(OPERATOR);
        ObjectNode ifMissing = JsonFields.of("/spec/managementState", "Managed");
        if (!kept.isEmpty()) {
            JsonFields.put(operator, "/spec/defaultNetwork", kept);
        }
        if (!defaults.isEmpty()) {
            JsonFields.put(ifMissing, "/spec/defaultNetwork", Json.merged(defaults, kept));
        }
        if (given.path("disableMultiNetwork").asBoolean()) {
            JsonFields.put(operator, "/spec/disableMultiNetwork", true);
        }
        plan.keep(GuestObject.of(operator).defaulting(ifMissing));
    }
}
