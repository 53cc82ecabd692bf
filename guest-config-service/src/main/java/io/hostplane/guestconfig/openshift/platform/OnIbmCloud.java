package io.hostplane.guestconfig.openshift.platform;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Json;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import java.util.Optional;

/** IBM Cloud's own service sets up the guest's storage, registry and router certificate. */
record OnIbmCloud(GuestInputs inputs) implements GuestPlatform {
    @Override
    public String type() {
        return "IBMCloud";
    }

    @Override
    public void adaptDns(ObjectNode spec) {
        spec.put("baseDomain", inputs.text("/dns/baseDomain"));
    }

    @Override
    public ObjectNode routerPublishing(String scope) {
        return isUserProvisioned()
                ? JsonFields.of("/nodePort/protocol", "TCP").put("type", "NodePortService")
                : GuestPlatform.super.routerPublishing(scope);
    }

    @Override
    public void adaptIngressController(ObjectNode spec) {
        spec.remove("defaultCertificate");
        spec.withArray("/nodePlacement/tolerations")
                .addObject()
                .put("key", "dedicated")
                .put("value", "edge");
    }

    @Override
    public void adaptRegistry(ObjectNode spec) {
        spec.put("replicas", 1).put("managementState", "Removed").withObject("/storage/emptyDir");
    }

    /** The registry's operator, if it comes first, chooses an object store that it has no settings for. */
    @Override
    public Optional<ObjectNode> registryRepair(JsonNode spec) {
        if (!spec.at("/storage/ibmcos").equals(Json.object())) {
            return Optional.empty();
        }
        ObjectNode repair = Json.object();
        adaptRegistry(repair);
        repair.withObject("/storage").putNull("ibmcos");
        return Optional.of(repair);
    }

    @Override
    public void adaptKonnectivityAgent(ObjectNode pod) {
        pod.remove("hostNetwork");
        ObjectNode agent = pod.withObject("/containers/0");
        agent.findParents("host").forEach(probe -> ((ObjectNode) probe).remove("host"));
        agent.withArray("/args").removeIf(argument -> argument.asText().startsWith("--health-server-host="));
        if (isUserProvisioned()) {
            pod.put("dnsPolicy", "ClusterFirst");
        }
    }

    @Override
    public boolean hostsStorage() {
        return false;
    }

    private boolean isUserProvisioned() {
        return inputs.text("/platform/ibmcloud/providerType").equals("UPI");
    }
}
