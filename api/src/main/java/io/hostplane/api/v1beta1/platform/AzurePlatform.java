package io.hostplane.api.v1beta1.platform;

import static io.hostplane.api.schema.Syntax.DNS_LABEL;
import static io.hostplane.api.schema.Syntax.UUID;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Permanent;
import io.hostplane.api.schema.Required;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.schema.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Workers run in Azure.")
@Rule(
        value = "has(self.private) == (self.?topology.orValue('Public') != 'Public')",
        message = "private is required with topology Private or PublicAndPrivate, and refused otherwise")
@Rule(
        value = "has(oldSelf.private) == has(self.private)",
        message = "a cluster cannot change between public and private")
@Rule(
        value = "!self.?private.privateLink.hasValue()"
                + " || !has(self.azureAuthenticationConfig.workloadIdentities)"
                + " || has(self.azureAuthenticationConfig.workloadIdentities.controlPlaneOperator)",
        message = "PrivateLink needs workloadIdentities.controlPlaneOperator")
public record AzurePlatform(
        @Doc("The Azure environment.")
        @OneOf({
            "AzurePublicCloud",
            "AzureUSGovernmentCloud",
            "AzureChinaCloud",
            "AzureGermanCloud",
            "AzureBleuCloud",
            "AzureStackCloud"
        })
        @Default("AzurePublicCloud")
        String cloud,

        @Doc("The region.") @Length(max = 255) @Immutable String location,
        @Doc("The tenant.") @Length(max = 255) String tenantID,

        @Doc("The subscription.") @Length(max = 255) @Immutable
        String subscriptionID,

        @Doc("The group that gets the cluster's resources.")
        @Length(max = 90)
        @Immutable
        @Required
        @Default("default")
        @Pattern("^[\\w().-]{1,89}[\\w()-]$")
        String resourceGroup,

        @Doc("The virtual network.") @Length(max = 255) @Immutable
        String vnetID,

        @Doc("The subnet of the load balancers.") @AzureSubnetId
        String subnetID,

        @Doc("The security group of that subnet.") @Length(max = 255) @Immutable
        String securityGroupID,

        AzureAuthentication azureAuthenticationConfig,

        @Doc("From where the control plane is reached.")
        @OneOf({"Public", "PublicAndPrivate", "Private"})
        @Permanent
        @Nullable
        String topology,

        @JsonProperty("private") @Nullable PrivateAccess privateAccess,
        @Nullable ContainerRegistry containerRegistry) {

    @Model("How the control plane is reached privately.")
    @Rule(value = "oldSelf.type == self.type", message = "type is immutable")
    public record PrivateAccess(
            @Doc("The mechanism.") @OneOf({"PrivateLink", "Swift"})
            String type,

            @Variant("PrivateLink") @Nullable PrivateLink privateLink,
            @Variant("Swift") @Nullable Swift swift) {}

    @Model("Settings of the Private Link service.")
    @Size(min = 1)
    public record PrivateLink(
            @Doc("The subnet of its NAT addresses.")
            @Length(min = 1, max = 355)
            @Immutable
            @Matches(
                    value = "^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft\\.Network"
                            + "/virtualNetworks/[^/]+/subnets/[^/]+$",
                    message = "must be the full ID of a subnet")
            @Nullable
            String natSubnetID,

            @Doc("More subscriptions that may connect.") @Size(min = 1, max = 50) @Unique @Nullable
            List<@Length(min = 36, max = 36) @Matches(value = UUID, message = "must be a UUID") String>
                    additionalAllowedSubscriptions) {}

    @Model("Settings of Swift pod networking.")
    @Rule(value = "oldSelf.podNetworkInstance == self.podNetworkInstance", message = "podNetworkInstance is immutable")
    public record Swift(
            @Doc("The PodNetworkInstance that router pods join.")
            @Length(min = 1, max = 63)
            @Matches(value = "^" + DNS_LABEL + "$", message = "must be a DNS label")
            String podNetworkInstance) {}

    @Model("How workers pull from Azure Container Registry.")
    public record ContainerRegistry(RegistryCredentials credentials) {}

    @Model("Whom workers pull as.")
    public record RegistryCredentials(
            @Doc("The kind of credentials.") @OneOf("ManagedIdentity")
            String type,

            @Variant("ManagedIdentity") @Nullable RegistryIdentity managedIdentity) {}

    @Model("A user-assigned identity of the workers.")
    public record RegistryIdentity(
            @Doc("Its full ID.")
            @Length(min = 131, max = 345)
            @Matches(
                    value = "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft\\.ManagedIdentity"
                            + "/userAssignedIdentities/[^/]+$",
                    message = "must be the full ID of a user-assigned identity")
            String resourceID) {}
}
