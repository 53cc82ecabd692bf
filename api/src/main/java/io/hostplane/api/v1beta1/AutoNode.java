package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.IAM_ROLE_START;

import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Variant;
import org.jspecify.annotations.Nullable;

@Model("Settings of automatic node provisioning.")
public record AutoNode(Provisioner provisionerConfig) {

    @Model("What provisions the nodes.")
    public record Provisioner(
            @Doc("The provisioner.") @OneOf("Karpenter") String name,

            @Variant(of = "name", value = "Karpenter") @Nullable
            Karpenter karpenter) {}

    @Model("Settings of Karpenter.")
    public record Karpenter(
            @Doc("Where it makes machines.") @OneOf("AWS") @Length(max = 100)
            String platform,

            @Variant(of = "platform", value = "AWS") @Nullable
            Aws aws) {}

    @Model("Karpenter's access to AWS.")
    public record Aws(
            @Doc("The role that it assumes.")
            @Length(max = 2048)
            @Matches(value = "^" + IAM_ROLE_START + ".+$", message = "must be the ARN of an IAM role")
            String roleARN) {}

    @Model("What automatic provisioning has made.")
    @Size(min = 1)
    public record Status(
            @Doc("The nodes that have joined.") @Bounds(min = 0) @Nullable
            Integer nodeCount,

            @Doc("The machines asked for.") @Bounds(min = 0) @Nullable
            Integer nodeClaimCount,

            @Doc("Their virtual CPUs.") @Bounds(min = 0, max = 1000000) @Nullable
            Integer vcpus) {}
}
