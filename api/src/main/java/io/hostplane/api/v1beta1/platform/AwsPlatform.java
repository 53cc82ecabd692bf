package io.hostplane.api.v1beta1.platform;

import static io.hostplane.api.schema.Syntax.IAM_ROLE_START;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Workers run in AWS.")
public record AwsPlatform(
        @Doc("The region.") @Length(max = 255) String region,
        Roles rolesRef,
        @Nullable CloudProvider cloudProviderConfig,

        @Doc("From where the control plane is reached.") @Default("Public")
        EndpointAccess endpointAccess,

        @Doc("More ARNs that may connect to the private endpoint service.") @Size(max = 25) @Nullable
        List<@Length(max = 255) String> additionalAllowedPrincipals,

        @Doc("Tags of the cluster's AWS resources.") @Size(max = 25) @Nullable
        List<Tag> resourceTags,

        @Doc("Replacements for AWS's own endpoints.") @Size(max = 50) @Nullable
        List<ServiceEndpoint> serviceEndpoints,

        @Nullable SharedVpc sharedVPC,

        @Doc("Whether pools may differ in CPU architecture.") @Default("false")
        Boolean multiArch,

        @Doc("The SQS queue that announces interruptions of spot instances.")
        @Length(max = 512)
        @Pattern("^https://sqs\\.[a-z0-9-]+\\.amazonaws\\.com/\\d{12}/[\\w-]+(\\.fifo)?$")
        @Nullable
        String terminationHandlerQueueURL) {

    /** From where a control plane is reached. */
    public enum EndpointAccess {
        @JsonProperty("Public")
        PUBLIC,
        @JsonProperty("PublicAndPrivate")
        PUBLIC_AND_PRIVATE,
        @JsonProperty("Private")
        PRIVATE
    }

    @Model("The ARNs of the IAM roles that components assume.")
    public record Roles(
            @Doc("For the ingress operator.") @Length(max = 2048)
            String ingressARN,

            @Doc("For the image registry.") @Length(max = 2048)
            String imageRegistryARN,

            @Doc("For the EBS driver.") @Length(max = 2048) String storageARN,

            @Doc("For the cloud network controller.") @Length(max = 2048)
            String networkARN,

            @Doc("For the cloud controller manager.") @Length(max = 2048)
            String kubeCloudControllerARN,

            @Doc("For the Cluster API provider.") @Length(max = 2048)
            String nodePoolManagementARN,

            @Doc("For the control-plane operator.") @Length(max = 2048)
            String controlPlaneOperatorARN) {}

    @Model("Where the cloud controller manager works.")
    public record CloudProvider(
            @Doc("The VPC.") @Length(max = 255) String vpc,
            @Doc("The subnet.") @Nullable AwsResource subnet,

            @Doc("The availability zone.") @Length(max = 255) @Nullable
            String zone) {}

    @Model("A tag of AWS resources.")
    public record Tag(
            @Doc("The key.") @Length(min = 1, max = 128) @AwsTagSyntax
            String key,

            @Doc("The value.") @Length(min = 1, max = 256) @AwsTagSyntax
            String value,

            @Doc("Whether a pool may give the key another value.") @OneOf({"Allow", "Deny"}) @Nullable
            String overridePolicy) {}

    @Model("The endpoint of one AWS service.")
    public record ServiceEndpoint(
            @Doc("The service, such as ec2.") @Length(max = 255)
            String name,

            @Doc("Its URL.") @Length(max = 2048) @Pattern("^https://")
            String url) {}

    @Model("A VPC that another account owns.")
    public record SharedVpc(
            SharedVpcRoles rolesRef,

            @Doc("The hosted zone of the cluster's internal names.") @Length(max = 32)
            String localZoneID) {}

    @Model("The ARNs of IAM roles in the owner's account.")
    public record SharedVpcRoles(
            @Doc("For the ingress operator.") @Length(max = 2048) @Pattern("^" + IAM_ROLE_START + ".*$")
            String ingressARN,

            @Doc("For the control-plane operator.") @Length(max = 2048) @Pattern("^" + IAM_ROLE_START + ".*$")
            String controlPlaneARN) {}

    public boolean hasPrivateEndpoint() {
        return endpointAccess == EndpointAccess.PRIVATE || endpointAccess == EndpointAccess.PUBLIC_AND_PRIVATE;
    }
}
