package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a guest's data is stored. */
@Model
@ValidationRule(
        value =
                "has(self.managed) == (self.managementType == 'Managed') && has(self.unmanaged) == (self.managementType == 'Unmanaged')",
        message = "set exactly the block that managementType names: managed or unmanaged")
public record Etcd(
        @JsonPropertyDescription("Managed runs an etcd for this cluster; Unmanaged uses yours.")
        @ValidationRule(value = "self == oldSelf", message = "managementType is immutable")
        @Required
        Management managementType,

        @JsonPropertyDescription("Settings of the etcd that is run for you.") @Nullable
        Managed managed,

        @JsonPropertyDescription("The endpoint and client certificate of your etcd.") @Nullable
        Unmanaged unmanaged) {
    /** Who runs etcd. */
    public enum Management {
        @JsonProperty("Managed")
        MANAGED,
        @JsonProperty("Unmanaged")
        UNMANAGED
    }
    /** An etcd that is run for the cluster. */
    @Model
    public record Managed(
            @JsonPropertyDescription("Where the members keep their data.") @Required
            Storage storage) {}
    /** An etcd that the user runs. */
    @Model
    public record Unmanaged(
            @JsonPropertyDescription(
                    "Its client URL, such as https://etcd.example:2379, or several with commas between.")
            @Size(max = 255)
            @Pattern("^https://")
            @Required
            String endpoint,

            @JsonPropertyDescription("How the API server and etcd know each other.") @Required
            ClientTls tls) {}

    /** The credentials for an etcd that the user runs. */
    @Model
    public record ClientTls(
            @JsonPropertyDescription(
                    "A Secret with the entries 'etcd-client-ca.crt', 'etcd-client.crt' and 'etcd-client.key'.")
            @Required
            NameReference clientSecret) {}

    /** The storage of a managed etcd. */
    @Model
    public record Storage(
            @JsonPropertyDescription("The kind of storage.") @Pattern("^PersistentVolume$") @Required
            String type,

            @JsonPropertyDescription("The volume of each member.") @Nullable
            Volume persistentVolume,

            @JsonPropertyDescription("A snapshot to start from.") @Size(max = 1) @Nullable
            List<String> restoreSnapshotURL) {}
    /** The volume of one member. */
    @Model
    public record Volume(
            @JsonPropertyDescription("The storage class; by default the management cluster's.")
            @Size(max = 255)
            @ValidationRule(value = "self == oldSelf", message = "storageClassName is immutable")
            @Nullable
            String storageClassName,

            @JsonPropertyDescription("The size of the volume.")
            @ValidationRule(value = "self == oldSelf", message = "size is immutable")
            @Default("8Gi")
            Quantity size) {}
}
