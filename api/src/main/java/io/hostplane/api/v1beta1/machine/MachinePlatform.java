package io.hostplane.api.v1beta1.machine;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.v1beta1.platform.IbmCloudPlatform;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.v1beta1.reference.LabelSelector;
import org.jspecify.annotations.Nullable;

@Model("The infrastructure that the workers run on.")
public record MachinePlatform(
        @Doc("The kind of infrastructure.") @Length(max = 100) @Immutable
        PlatformType type,

        @Nullable Agents agent,
        @Nullable AwsMachines aws,
        @Nullable AzureMachines azure,
        @Nullable IbmCloudPlatform ibmcloud,
        @Nullable KubeVirtMachines kubevirt,
        @Nullable PowerVsMachines powervs) {

    @Model("Hosts that have booted an agent.")
    public record Agents(
            @Doc("The Agents that the pool may take.") @Nullable
            LabelSelector agentLabelSelector) {}
}
