package io.hostplane.api.v1beta1.machine;

import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Variant;
import io.hostplane.api.v1beta1.platform.AwsResource;
import io.hostplane.api.v1beta1.platform.AwsTagSyntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("EC2 instances.")
public record AwsMachines(
        @Doc("The instance type, such as m5.large.") @Length(max = 255)
        String instanceType,

        @Doc("The IAM instance profile.") @Length(max = 255) @Nullable
        String instanceProfile,

        @Doc("The boot image; by default the release's.") @Length(max = 255) @Nullable
        String ami,

        @Doc("The kind of default boot image.") @OneOf({"Windows", "Linux"}) @Nullable
        String imageType,

        @Doc("The subnet.")
        @Rule(
                value = "self.?id.orValue('').startsWith('subnet-') ? !has(self.filters) : has(self.filters)"
                        + " && size(self.filters) > 0",
                message = "set either an id that starts with subnet-, or filters")
        AwsResource subnet,

        @Doc("More security groups.") @Size(max = 50) @Nullable
        List<AwsResource> securityGroups,

        @Nullable Volume rootVolume,

        @Doc("Tags besides the cluster's.") @Size(max = 25) @Nullable
        List<Tag> resourceTags,

        @Nullable Placement placement) {

    @Model("The root volume.")
    public record Volume(
            @Doc("The EBS type, such as gp3.") @Length(max = 255)
            String type,

            @Doc("The size in GiB.") @Bounds(min = 8) long size,

            @Doc("The provisioned operations per second.") @Nullable
            Long iops,

            @Doc("Whether it is encrypted.") @Nullable Boolean encrypted,

            @Doc("The KMS key; by default the account's.") @Length(max = 2048) @Nullable
            String encryptionKey) {}

    @Model("A tag of the instances.")
    public record Tag(
            @Doc("The key.") @Length(min = 1, max = 128) @AwsTagSyntax
            String key,

            @Doc("The value.") @Length(min = 1, max = 256) @AwsTagSyntax
            String value) {}

    @Model("On which capacity the instances run.")
    @Rule(
            value = "!has(self.capacityReservation) || self.?tenancy.orValue('') != 'host'",
            message = "tenancy host cannot use a capacityReservation")
    @Rule(
            value = "self.?marketType.orValue('') != 'Spot' || !has(self.capacityReservation)"
                    + " && self.?tenancy.orValue('default') == 'default'",
            message = "marketType Spot needs the default tenancy and no capacityReservation")
    @Rule(
            value = "has(self.capacityReservation) || self.?marketType.orValue('') != 'CapacityBlocks'",
            message = "marketType CapacityBlocks needs a capacityReservation")
    public record Placement(
            @Doc("Whether hardware is shared with other accounts.") @OneOf({"default", "dedicated", "host"}) @Nullable
            String tenancy,

            @Doc("How the instances are bought.") @OneOf({"", "OnDemand", "Spot", "CapacityBlocks"}) @Nullable
            String marketType,

            @Variant(of = "marketType", value = "Spot", required = false) @Nullable
            Spot spot,

            @Nullable Reservation capacityReservation) {}

    @Model("Settings of spot instances.")
    public record Spot(
            @Doc("The most to pay per hour, in dollars.")
            @Length(min = 1, max = 20)
            @Pattern("^\\d+(\\.\\d+)?$")
            @Nullable
            String maxPrice) {}

    @Model("Reserved capacity.")
    @Rule(
            value = "!has(self.id) || self.?preference.orValue('') in ['', 'CapacityReservationsOnly']",
            message = "with an id, preference can only be CapacityReservationsOnly")
    @Rule(
            value = "has(self.id) || self.?marketType.orValue('') != 'CapacityBlocks'",
            message = "marketType CapacityBlocks needs an id")
    public record Reservation(
            @Doc("The reservation to use.")
            @Length(max = 20)
            @Matches(value = "^cr-[0-9a-f]{17}$", message = "must be cr- and 17 hexadecimal digits")
            @Nullable
            String id,

            @Doc("The kind of reservation.") @OneOf({"OnDemand", "CapacityBlocks"}) @Nullable
            String marketType,

            @Doc("Whether reservations must, may or must not be used.")
            @OneOf({"", "None", "CapacityReservationsOnly", "Open"})
            @Nullable
            String preference) {}
}
