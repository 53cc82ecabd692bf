package io.hostplane.api.v1beta1.platform;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.v1beta1.reference.NameReference;
import org.jspecify.annotations.Nullable;

@Model("Workers run on IBM Power Virtual Server.")
public record PowerVsPlatform(
        @Doc("The IBM Cloud account.") @Length(max = 255) String accountID,

        @Doc("The Internet Services instance with the cluster's DNS.") @Length(max = 255) @Pattern("^crn:")
        String cisInstanceCRN,

        @Doc("The group that gets the cluster's resources.") @Length(max = 255)
        String resourceGroup,

        @Doc("The region.") @Length(max = 255) String region,
        @Doc("The zone.") @Length(max = 255) String zone,

        @Doc("The workspace of the machines.") @Length(max = 255)
        String serviceInstanceID,

        @Doc("Their subnet.") Resource subnet,
        Vpc vpc,
        @Doc("The Secret of the cloud controller manager.") NameReference kubeCloudControllerCreds,
        @Doc("The Secret of the Cluster API provider.") NameReference nodePoolManagementCreds,
        @Doc("The Secret of the ingress operator.") NameReference ingressOperatorCloudCreds,
        @Doc("The Secret of the storage operator.") NameReference storageOperatorCloudCreds,
        @Doc("The Secret of the image registry operator.") NameReference imageRegistryOperatorCloudCreds) {

    @Model("Finds a PowerVS resource.")
    public record Resource(
            @Doc("Its ID.") @Length(max = 255) @Nullable String id,

            @Doc("Its name, in place of the ID.") @Length(max = 255) @Nullable
            String name) {}

    @Model("The VPC of the load balancers.")
    public record Vpc(
            @Doc("Its name.") @Length(max = 255) String name,
            @Doc("Its region.") @Length(max = 255) String region,

            @Doc("The zone to use.") @Length(max = 255) @Nullable
            String zone,

            @Doc("The subnet to use.") @Length(max = 255) @Nullable
            String subnet) {}
}
