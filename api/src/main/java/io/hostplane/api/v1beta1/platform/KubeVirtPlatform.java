package io.hostplane.api.v1beta1.platform;

import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Permanent;
import io.hostplane.api.schema.Size;
import io.hostplane.api.v1beta1.reference.KeyReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Workers are KubeVirt virtual machines.")
public record KubeVirtPlatform(
        @Doc("Whether the guest's ingress is a subdomain of the hosting cluster's.") @Immutable @Nullable
        Boolean baseDomainPassthrough,

        @Doc("Keeps the names of the cluster's resources apart from others'.")
        @Length(max = 11)
        @Immutable
        @Permanent
        @Nullable
        String generateID,

        @Nullable Credentials credentials,
        @Immutable @Nullable StorageDriver storageDriver) {

    @Model("Another cluster that runs the machines.")
    public record Credentials(
            @Doc("Its kubeconfig.") @Immutable @Nullable KeyReference infraKubeConfigSecret,

            @Doc("The namespace of the machines there.") @Length(max = 255) @Immutable
            String infraNamespace) {}

    @Model("Which of the hosting cluster's storage the guest can use.")
    public record StorageDriver(
            @Doc("None, the default class, or those that you list.")
            @OneOf({"None", "Default", "Manual"})
            @Immutable
            @Default("Default")
            String type,

            @Immutable @Nullable Mappings manual) {}

    @Model("The classes of type Manual.")
    public record Mappings(
            @Doc("Storage classes.") @Size(max = 50) @Immutable @Nullable
            List<StorageClass> storageClassMapping,

            @Doc("Snapshot classes.") @Size(max = 50) @Immutable @Nullable
            List<SnapshotClass> volumeSnapshotClassMapping) {}

    @Model("Offers one storage class to the guest.")
    public record StorageClass(
            @Doc("Its name in the hosting cluster.") @Length(max = 255)
            String infraStorageClassName,

            @Doc("Its name in the guest.") @Length(max = 255)
            String guestStorageClassName,

            @Doc("Pairs it with the snapshot classes of the same group.") @Length(max = 255) @Nullable
            String group) {}

    @Model("Offers one snapshot class to the guest.")
    public record SnapshotClass(
            @Doc("Its name in the hosting cluster.") @Length(max = 255)
            String infraVolumeSnapshotClassName,

            @Doc("Its name in the guest.") @Length(max = 255)
            String guestVolumeSnapshotClassName,

            @Doc("Pairs it with the storage classes of the same group.") @Length(max = 255) @Nullable
            String group) {}
}
