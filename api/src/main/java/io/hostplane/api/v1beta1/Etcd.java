package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.schema.Variant;
import io.hostplane.api.v1beta1.reference.NameReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Where the cluster's data is stored.")
public record Etcd(
        @Doc("Managed runs an etcd for this cluster; Unmanaged uses yours.") @Immutable
        Management managementType,

        @Variant(of = "managementType", value = "Managed") @Nullable
        Managed managed,

        @Variant(of = "managementType", value = "Unmanaged") @Nullable
        Unmanaged unmanaged) {

    /** Who runs etcd. */
    public enum Management {
        @JsonProperty("Managed")
        MANAGED,
        @JsonProperty("Unmanaged")
        UNMANAGED
    }

    @Model("An etcd that is run for the cluster.")
    public record Managed(Storage storage) {}

    @Model("An etcd that you run.")
    public record Unmanaged(
            @Doc("Its client URL, such as https://etcd.example:2379, or several with commas between.")
            @Length(max = 255)
            @Pattern("^https://")
            String endpoint,

            ClientTls tls) {}

    @Model("How the API server and etcd know each other.")
    public record ClientTls(
            @Doc("A Secret with the entries 'etcd-client-ca.crt', 'etcd-client.crt' and 'etcd-client.key'.")
            NameReference clientSecret) {}

    @Model("Where the members keep their data.")
    @Rule(
            value = "has(oldSelf.restoreSnapshotURL) == has(self.restoreSnapshotURL)",
            message = "restoreSnapshotURL cannot be added or removed later")
    public record Storage(
            @Doc("The kind of storage.") @OneOf("PersistentVolume")
            String type,

            @Nullable Volume persistentVolume,

            @Doc("A snapshot to start from.")
            @Size(max = 1)
            @Unique
            @Immutable
            @Rule(
                    value = "self.all(u, u.startsWith('https://') || u.startsWith('s3://'))",
                    message = "must be an https:// or s3:// URL")
            @Nullable
            List<@Length(max = 1024) String> restoreSnapshotURL) {}

    @Model("The volume of each member.")
    public record Volume(
            @Doc("The storage class; by default the management cluster's.") @Length(max = 255) @Immutable @Nullable
            String storageClassName,

            @Doc("The size of the volume.") @Immutable @Default("8Gi")
            Quantity size) {}
}
