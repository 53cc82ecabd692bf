package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.v1beta1.platform.AzureAuthentication;
import io.hostplane.api.v1beta1.reference.NameReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("A cloud's key service, for type kms.")
public record Kms(
        @Doc("Whose service it is.") Provider provider,
        @Nullable Aws aws,
        @Nullable Azure azure,
        @Nullable IbmCloud ibmcloud) {

    /** The clouds with a key service. */
    public enum Provider {
        @JsonProperty("IBMCloud")
        IBM_CLOUD,
        @JsonProperty("AWS")
        AWS,
        @JsonProperty("Azure")
        AZURE
    }

    @Model("Keys in AWS KMS.")
    public record Aws(
            @Doc("The region of the keys.") @Length(max = 255)
            String region,

            @Doc("The key that encrypts new data.") AwsKey activeKey,
            @Doc("A key that only decrypts.") @Nullable AwsKey backupKey,
            AwsAuth auth) {}

    @Model("A key in AWS KMS.")
    public record AwsKey(
            @Doc("The ARN of the key.")
            @Length(min = 1, max = 2048)
            @Matches(value = "^arn:", message = "must be an ARN")
            String arn) {}

    @Model("How the control plane gets at the keys.")
    public record AwsAuth(
            @Doc("The ARN of a role that may use them.") @Length(max = 2048)
            String awsKms) {}

    @Model("Keys in an Azure vault.")
    @Rule(
            value = "!has(self.backupKey) || self.activeKey.keyVaultName == self.backupKey.keyVaultName",
            message = "backupKey must be in the vault of activeKey")
    @Rule(
            value = "(self.?keyVaultType.orValue('') == 'ManagedHSM') == (oldSelf.?keyVaultType.orValue('')"
                    + " == 'ManagedHSM')",
            message = "keyVaultType is immutable")
    @Rule(
            value = "has(self.kms) != has(self.workloadIdentity)",
            message = "set exactly one of kms and workloadIdentity")
    @Rule(value = "has(oldSelf.kms) == has(self.kms)", message = "kms and workloadIdentity cannot replace each other")
    public record Azure(
            @Doc("The key that encrypts new data.") AzureKey activeKey,
            @Doc("A key that only decrypts.") @Nullable AzureKey backupKey,

            @Doc("A managed identity that may use the keys.")
            AzureAuthentication.@Nullable ManagedIdentity kms,

            @Doc("A workload identity that may use the keys.")
            AzureAuthentication.@Nullable WorkloadIdentity workloadIdentity,

            @Doc("Whether the vault is reached over a private endpoint.") @OneOf({"Public", "Private", ""}) @Nullable
            String keyVaultAccess,

            @Doc("The kind of vault; KeyVault when unset.") @OneOf({"KeyVault", "ManagedHSM"}) @Nullable
            String keyVaultType) {}

    @Model("A key in an Azure vault.")
    public record AzureKey(
            @Doc("The vault.") @Length(min = 1, max = 255) String keyVaultName,
            @Doc("The key.") @Length(min = 1, max = 255) String keyName,
            @Doc("Its version.") @Length(min = 1, max = 255) String keyVersion) {}

    @Model("Keys in IBM Key Protect.")
    public record IbmCloud(
            @Doc("The region of the keys.") @Length(max = 255)
            String region,

            IbmCloudAuth auth,
            @Doc("The root keys.") @Size(max = 100) List<IbmCloudKey> keyList) {}

    @Model("How the control plane gets at the keys.")
    public record IbmCloudAuth(
            @Doc("Whether the provider brings the credentials, or you do.")
            IbmCloudAuthType type,

            @Nullable ProvidedCredentials managed,
            @Nullable OwnCredentials unmanaged) {}

    /** Who brings the credentials. */
    public enum IbmCloudAuthType {
        @JsonProperty("Managed")
        MANAGED,
        @JsonProperty("Unmanaged")
        UNMANAGED
    }

    @Model("The provider's credentials, which have no settings.")
    public record ProvidedCredentials() {}

    @Model("Credentials that you bring.")
    public record OwnCredentials(
            @Doc("A Secret with the entry 'iam_apikey'.") NameReference credentials) {}

    @Model("A root key in IBM Key Protect.")
    public record IbmCloudKey(
            @Doc("The key.") @Length(min = 1, max = 255) String crkID,

            @Doc("The service instance that holds it.") @Length(min = 1, max = 255)
            String instanceID,

            @Doc("Marks this cluster's requests in the service's logs.") @Length(min = 1, max = 255)
            String correlationID,

            @Doc("The endpoint of the service.")
            @Length(min = 1, max = 2048)
            @Matches(value = "^https://", message = "must be an https:// URL")
            String url,

            @Doc("Grows with each new key.") @Bounds(min = 0, max = 2147483647)
            long keyVersion) {}
}
