package io.hostplane.guestconfig.openshift.platform;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.List;
import java.util.Map;

/** The guest's operators have federated identities, so that no Secret holds a password. */
record OnAzure(GuestInputs inputs) implements GuestPlatform {
    private static final String IDENTITIES = "azureAuthenticationConfig/";

    @Override
    public String type() {
        return "Azure";
    }

    @Override
    public boolean isPrivate() {
        return setting("topology").endsWith("Private");
    }

    @Override
    public void adaptInfrastructure(ObjectNode spec, ObjectNode platformStatus) {
        JsonFields.put(spec, "/cloudConfig/name", "cloud.conf");
        JsonFields.put(
                platformStatus, "/azure/cloudName", setting("cloud").isEmpty() ? "AzurePublicCloud" : setting("cloud"));
        JsonFields.put(platformStatus, "/azure/resourceGroupName", setting("resourceGroup"));
    }

    @Override
    public ObjectNode routerPublishing(String scope) {
        return GuestPlatform.super.routerPublishing(isPrivate() && !isManaged() ? "Internal" : scope);
    }

    @Override
    public List<ObjectNode> credentials(Client client) {
        return switch (client) {
            // A managed ingress operator has its identity in the control plane, but still wants the Secret.
            case INGRESS ->
                List.of(client.secret("cloud-credentials", entries(isManaged() ? "unused" : clientId("ingress"))));
            case REGISTRY -> List.of(client.secret("installer-cloud-credentials", entries(clientId("imageRegistry"))));
            case STORAGE ->
                List.of(
                        client.secret("azure-disk-credentials", entries(clientId("disk"))),
                        client.secret("azure-file-credentials", entries(clientId("file"))));
            case NETWORK ->
                isManaged() ? List.of() : List.of(client.secret("cloud-credentials", entries(clientId("network"))));
        };
    }

    @Override
    public List<String> csiDrivers() {
        return isManaged() ? List.of() : List.of("disk.csi.azure.com", "file.csi.azure.com");
    }

    @Override
    public void plan(Plan plan) {
        plan.apply(GuestObject.configMap(
                "openshift-config",
                "cloud-provider-config",
                Map.of("config", inputs.configMapEntry("azure-cloud-config", "cloud.conf"))));
    }

    private Map<String, String> entries(String clientId) {
        return Map.of(
                "azure_client_id", clientId,
                "azure_federated_token_file", TOKEN_FILE,
                "azure_region", setting("location"),
                "azure_resource_prefix", inputs.metadata().getName() + "-" + inputs.text("/infraID"),
                "azure_resourcegroup", setting("resourceGroup"),
                "azure_subscription_id", setting("subscriptionID"),
                "azure_tenant_id", setting("tenantID"));
    }

    private String clientId(String component) {
        String field = IDENTITIES
                + (isManaged()
                        ? "managedIdentities/dataPlane/" + component + "MSIClientID"
                        : "workloadIdentities/" + component + "/clientID");
        if (setting(field).isEmpty()) {
            throw Problem.invalid("spec.platform.azure.%s is missing. Set it to the identity's client ID."
                    .formatted(field.replace('/', '.')));
        }
        return setting(field);
    }

    private boolean isManaged() {
        return setting(IDENTITIES + "azureAuthenticationConfigType").equals("ManagedIdentities");
    }

    private String setting(String field) {
        return inputs.text("/platform/azure/" + field);
    }
}
