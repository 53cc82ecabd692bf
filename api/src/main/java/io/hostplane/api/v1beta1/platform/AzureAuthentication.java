package io.hostplane.api.v1beta1.platform;

import static io.hostplane.api.schema.Syntax.UUID;
import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Variant;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import org.jspecify.annotations.Nullable;

@Model("How components sign in to Azure.")
public record AzureAuthentication(
        @Doc("The kind of identities.") Type azureAuthenticationConfigType,

        @Variant(of = "azureAuthenticationConfigType", value = "ManagedIdentities") @Nullable
        ManagedIdentities managedIdentities,

        @Variant(of = "azureAuthenticationConfigType", value = "WorkloadIdentities") @Nullable
        WorkloadIdentities workloadIdentities) {

    /** The kinds of identities. */
    public enum Type {
        @JsonProperty("ManagedIdentities")
        MANAGED_IDENTITIES,
        @JsonProperty("WorkloadIdentities")
        WORKLOAD_IDENTITIES
    }

    @Model("Identities whose credentials are in a key vault.")
    public record ManagedIdentities(ControlPlane controlPlane, DataPlane dataPlane) {}

    @Model("The identities of the control plane's components.")
    public record ControlPlane(
            KeyVault managedIdentitiesKeyVault,
            ManagedIdentity cloudProvider,
            ManagedIdentity nodePoolManagement,
            ManagedIdentity controlPlaneOperator,
            @Nullable ManagedIdentity imageRegistry,
            ManagedIdentity ingress,
            ManagedIdentity network,
            ManagedIdentity disk,
            ManagedIdentity file) {}

    @Model("The vault with their credentials.")
    public record KeyVault(
            @Doc("Its name.") @Length(max = 255) String name,
            @Doc("Its tenant.") @Length(max = 255) String tenantID) {}

    @Model("The managed identity of this component.")
    public record ManagedIdentity(
            @Doc("Its client ID.") @ClientId @Nullable String clientID,

            @Doc("The vault's secret with its credentials.") @Length(min = 1, max = 127) @Pattern("^[a-zA-Z0-9-]+$")
            String credentialsSecretName,

            @Doc("How that secret is encoded.") @OneOf({"utf-8", "hex", "base64"})
            String objectEncoding) {}

    @Model("The client IDs of components that run on workers.")
    public record DataPlane(
            @Doc("For the image registry.") @Length(max = 255)
            String imageRegistryMSIClientID,

            @Doc("For the disk driver.") @Length(max = 255) String diskMSIClientID,
            @Doc("For the file driver.") @Length(max = 255) String fileMSIClientID) {}

    @Model("Identities that trust the cluster's service-account tokens.")
    public record WorkloadIdentities(
            WorkloadIdentity cloudProvider,
            WorkloadIdentity nodePoolManagement,
            @Nullable WorkloadIdentity controlPlaneOperator,
            WorkloadIdentity imageRegistry,
            WorkloadIdentity ingress,
            WorkloadIdentity network,
            WorkloadIdentity disk,
            WorkloadIdentity file) {}

    @Model("The workload identity of this component.")
    public record WorkloadIdentity(
            @Doc("Its client ID.") @ClientId String clientID) {}

    /** The client ID of an identity. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @Length(min = 36, max = 36)
    @Pattern(UUID)
    @Matches(value = UUID, message = "must be a UUID")
    @interface ClientId {}
}
