package io.hostplane.api.v1beta1.machine;

import static io.hostplane.api.schema.Syntax.UUID;
import static io.hostplane.api.schema.Syntax.VERSION_START;
import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.HttpsUrl;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Variant;
import io.hostplane.api.v1beta1.platform.AzureResourceId;
import io.hostplane.api.v1beta1.platform.AzureSubnetId;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import org.jspecify.annotations.Nullable;

@Model("Azure virtual machines.")
public record AzureMachines(
        @Doc("The size, such as Standard_D4s_v5.")
        @Length(max = 255)
        @Pattern("^((Standard|Basic)_)?[A-Z]+\\d+(-\\d+)?[abdilmpstCNP]*(_[A-Z]*\\d+[A-Z]*)?(_v\\d+)?$")
        String vmSize,

        Image image,
        Disk osDisk,
        @Doc("The subnet.") @AzureSubnetId @InSubscription String subnetID,

        @Doc("The zone.") @Length(max = 255) @Matches(value = "^[123]$", message = "must be 1, 2 or 3") @Nullable
        String availabilityZone,

        @Doc("Whether the host encrypts caches and temporary disks.")
        @OneOf({"Enabled", "Disabled"})
        @Default("Enabled")
        String encryptionAtHost,

        @Nullable Diagnostics diagnostics) {

    @Model("The boot image.")
    public record Image(
            @Doc("Where it comes from.") @OneOf({"ImageID", "AzureMarketplace"})
            String type,

            @Doc("The ID of an image of yours.") @Length(max = 255) @Variant("ImageID") @Nullable
            String imageID,

            @Variant(value = "AzureMarketplace", required = false) @Nullable
            Marketplace azureMarketplace) {}

    @Model("An image of the marketplace; by default the release's.")
    @Size(min = 1)
    @Rule(
            value = "[has(self.offer), has(self.sku), has(self.version)].all(it, it == has(self.publisher))",
            message = "set all of publisher, offer, sku and version, or none")
    public record Marketplace(
            @Doc("The Hyper-V generation.") @OneOf({"Gen1", "Gen2"}) @Default("Gen2")
            String imageGeneration,

            @Doc("Who publishes it.") @Length(min = 3, max = 50) @Pattern("^[a-z0-9][a-z0-9_-]{2,49}$") @Nullable
            String publisher,

            @Doc("The product.") @Length(min = 1, max = 255) @Nullable
            String offer,

            @Doc("Its edition.") @Length(min = 1, max = 255) @Pattern("^[a-z0-9_-]+$") @Nullable
            String sku,

            @Doc("X.Y.Z, or latest.") @Length(min = 1, max = 32) @Pattern("^(latest|" + VERSION_START + ")$") @Nullable
            String version) {}

    @Model("The system disk.")
    public record Disk(
            @Doc("Its size.") @Bounds(min = 16, max = 32767) @Nullable
            Integer sizeGiB,

            @Doc("Its kind of storage.")
            @OneOf({"Premium_LRS", "PremiumV2_LRS", "Standard_LRS", "StandardSSD_LRS"})
            @Nullable
            String diskStorageAccountType,

            @Doc("Whether it is remote, or on the host.") @OneOf({"Persistent", "Ephemeral"}) @Nullable
            String persistence,

            @Doc("The disk encryption set with your keys.")
            @Length(min = 1, max = 285)
            @AzureResourceId
            @InSubscription
            @Matches(
                    value = "^/subscriptions/[^/]*/resourceGroups/[^/]*/providers/Microsoft.Compute"
                            + "/diskEncryptionSets/[^/]*[\\w-][^/]*$",
                    message = "must be the full ID of a disk encryption set")
            @Nullable
            String encryptionSetID) {}

    @Model("Where boot logs go.")
    public record Diagnostics(
            @Doc("Whose storage account keeps them.")
            @OneOf({"Managed", "UserManaged", "Disabled"})
            @Default("Disabled")
            String storageAccountType,

            @Variant(of = "storageAccountType", value = "UserManaged") @Nullable
            StorageAccount userManaged) {}

    @Model("A storage account of yours.")
    public record StorageAccount(
            @Doc("Its blob endpoint.") @Length(max = 1024) @HttpsUrl
            String storageAccountURI) {}

    /** A resource ID whose subscription is well-formed. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @Matches(value = "^/subscriptions/\\{?" + UUID + "\\}?/", message = "must name its subscription by a UUID")
    @interface InSubscription {}
}
