package io.hostplane.api.v1beta1.machine;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Required;
import io.hostplane.api.schema.Size;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Model("KubeVirt virtual machines.")
public record KubeVirtMachines(
        @Required @Default("{\"type\":\"Persistent\",\"persistent\":{\"size\":\"32Gi\"}}")
        RootVolume rootVolume,

        @Default("{\"cores\":2,\"memory\":\"8Gi\"}") Compute compute,

        @Doc("Whether interfaces get a queue per CPU.") @OneOf({"Enable", "Disable"}) @Default("Enable")
        String networkInterfaceMultiqueue,

        @Doc("Whether the machines join the pod network.") @Default("true")
        Boolean attachDefaultNetwork,

        @Doc("More networks to join.") @Size(max = 20) @Nullable
        List<Network> additionalNetworks,

        @Doc("The nodes that may run the machines.") @Nullable
        Map<String, String> nodeSelector,

        @Doc("Devices to pass through.") @Size(max = 10) @Nullable
        List<HostDevice> hostDevices) {

    @Model("The root volume.")
    public record RootVolume(
            @Doc("The kind of volume.") @OneOf("Persistent") @Default("Persistent")
            String type,

            @Nullable Claim persistent,
            @Nullable DiskImage diskImage,
            @Nullable Cache cacheStrategy) {}

    @Model("The claim of each volume.")
    public record Claim(
            @Doc("Its size.") @Default("32Gi") Quantity size,

            @Doc("Its storage class.") @Length(max = 255) @Nullable
            String storageClass,

            @Doc("Its access modes.") @Size(max = 10) @Nullable
            List<@OneOf({"ReadWriteOnce", "ReadWriteMany", "ReadOnly", "ReadWriteOncePod"}) String> accessModes,

            @Doc("Its volume mode.") @OneOf({"Filesystem", "Block"}) @Nullable
            String volumeMode) {}

    @Model("The boot image; by default the release's.")
    public record DiskImage(
            @Doc("A container image that holds the disk.") @Length(max = 2048) @Nullable
            String containerDiskImage) {}

    @Model("How the boot image is cached.")
    public record Cache(
            @Doc("PVC imports it once, and clones that volume.") @OneOf({"None", "PVC"}) @Required @Default("None")
            String type) {}

    @Model("The size of each machine.")
    public record Compute(
            @Doc("Its CPUs.") @Bounds(min = 1) @Nullable Integer cores,
            @Doc("Its memory.") @Default("8Gi") Quantity memory,

            @Doc("Guaranteed reserves both in full.") @OneOf({"Burstable", "Guaranteed"}) @Default("Burstable")
            String qosClass) {}

    @Model("A Multus network.")
    public record Network(
            @Doc("A NetworkAttachmentDefinition, as namespace/name.") @Length(max = 255)
            String name) {}

    @Model("A device of the host.")
    public record HostDevice(
            @Doc("Its resource name.") @Length(max = 255) String deviceName,

            @Doc("How many each machine gets.") @Bounds(min = 1, max = 2147483647) @Default("1")
            Long count) {}
}
