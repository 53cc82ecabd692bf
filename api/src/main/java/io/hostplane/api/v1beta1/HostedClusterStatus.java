package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.v1beta1.reference.NameReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("What is known of a cluster.")
public record HostedClusterStatus(
        @Doc("The state of the resource, aspect by aspect.") @Size(max = 100) @Unique(by = "type") @Nullable
        List<Condition> conditions,

        @Nullable Endpoint controlPlaneEndpoint,

        @Doc("The Secret whose entry 'kubeconfig' gives admin access.") @Nullable
        NameReference kubeconfig,

        @Nullable VersionStatus version,
        @Nullable ControlPlaneVersion controlPlaneVersion,

        @Doc("The Secret with an admin kubeconfig for kubeAPIServerDNSName.") @Nullable
        NameReference customKubeconfig,

        @Doc("The Secret with the password of the user kubeadmin.") @Nullable
        NameReference kubeadminPassword,

        @Doc("Where new workers fetch their configuration.") @Length(max = 1024) @Nullable
        String ignitionEndpoint,

        @Doc("The callback URL to register with identity providers.") @Length(max = 1024) @Nullable
        String oauthCallbackURLTemplate,

        @Doc("The CPU architecture of the release.") @OneOf({"Multi", "ARM64", "AMD64", "PPC64LE", "S390X"}) @Nullable
        String payloadArch,

        @Nullable PlatformStatus platform,
        @Nullable ConfigurationStatus configuration,
        @Nullable SecretEncryptionStatus secretEncryption,
        AutoNode.@Nullable Status autoNode) {
    public static final HostedClusterStatus EMPTY = new HostedClusterStatus(null, null, null, null, null);

    /** A status with only the fields that every flavour has. */
    public HostedClusterStatus(
            @Nullable List<Condition> conditions,
            @Nullable Endpoint controlPlaneEndpoint,
            @Nullable NameReference kubeconfig,
            @Nullable VersionStatus version,
            @Nullable ControlPlaneVersion controlPlaneVersion) {
        this(
                conditions,
                controlPlaneEndpoint,
                kubeconfig,
                version,
                controlPlaneVersion,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }
}
