package io.hostplane.bmac.resource;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;

/** How a spoke cluster is installed. */
@Group("extensions.hive.openshift.io")
@Version("v1beta1")
@Plural("agentclusterinstalls")
public final class AgentClusterInstall extends ExternalResource {
    @Override
    void readSpec(JsonNode spec) {
        super.readSpec(spec instanceof ObjectNode whole ? whole.retain("networking", "provisionRequirements") : spec);
    }

    /** Whether the cluster is on the platform None, which has neither BareMetalHosts nor Machines. */
    public boolean platformNone() {
        JsonNode agents = spec().path("provisionRequirements");
        return spec().at("/networking/userManagedNetworking").asBoolean()
                || (agents.path("controlPlaneAgents").asInt() == 1
                        && agents.path("workerAgents").asInt() == 0);
    }

    @Override
    Object statusRead() {
        return "";
    }
}
