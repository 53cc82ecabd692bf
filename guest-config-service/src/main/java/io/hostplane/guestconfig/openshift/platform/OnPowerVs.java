package io.hostplane.guestconfig.openshift.platform;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import java.util.List;
import java.util.Map;

/** The guest's operators get copies of API keys. */
record OnPowerVs(GuestInputs inputs) implements GuestPlatform {
    private static final String API_KEY = "ibmcloud_api_key";

    @Override
    public String type() {
        return "PowerVS";
    }

    @Override
    public void adaptInfrastructure(ObjectNode spec, ObjectNode platformStatus) {
        for (String field : List.of("region", "zone", "cisInstanceCRN", "resourceGroup")) {
            JsonFields.put(platformStatus, "/powervs/" + field, inputs.spec("/platform/powervs/" + field));
        }
    }

    @Override
    public void adaptNetwork(ObjectNode enforced, ObjectNode defaults) {
        if (inputs.text("/networking/networkType").equals("OVNKubernetes")) {
            JsonFields.put(enforced, "/ovnKubernetesConfig/gatewayConfig/routingViaHost", true);
        }
    }

    @Override
    public List<ObjectNode> credentials(Client client) {
        return switch (client) {
            case INGRESS -> List.of(client.secret("cloud-credentials", key("ingressOperatorCloudCreds")));
            case REGISTRY ->
                List.of(client.secret("installer-cloud-credentials", key("imageRegistryOperatorCloudCreds")));
            case STORAGE -> List.of(client.secret("ibm-powervs-cloud-credentials", key("storageOperatorCloudCreds")));
            case NETWORK -> List.of();
        };
    }

    @Override
    public boolean hostsStorage() {
        return false;
    }

    private Map<String, String> key(String field) {
        String secret = inputs.text("/platform/powervs/" + field + "/name");
        if (secret.isEmpty()) {
            throw Problem.invalid("spec.platform.powervs.%s.name is missing. Name the Secret that holds the API key."
                    .formatted(field));
        }
        return Map.of(API_KEY, inputs.secretEntry(secret, API_KEY));
    }
}
