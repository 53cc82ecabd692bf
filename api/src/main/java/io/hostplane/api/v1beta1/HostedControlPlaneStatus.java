package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Required;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.api.v1beta1.reference.NameReference;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("What is known of a control plane.")
public record HostedControlPlaneStatus(
        @Doc("The state of the resource, aspect by aspect.") @Size(max = 100) @Unique(by = "type") @Nullable
        List<Condition> conditions,

        @Nullable Endpoint controlPlaneEndpoint,

        @Doc("The Secret that gives admin access.") @Nullable
        KeyReference kubeConfig,

        @Doc("Whether the API server answers.") @Default("false") @Required
        boolean ready,

        @Doc("Whether the API server has ever answered.") @Default("false") @Required
        boolean initialized,

        @Doc("The release that every component last ran.") @Length(max = 255) @Nullable
        String releaseImage,

        @Doc("The version of that release.") @Length(max = 255) @Nullable
        String version,

        @Doc("The Secret with an admin kubeconfig for kubeAPIServerDNSName.") @Nullable
        KeyReference customKubeconfig,

        @Doc("The Secret with the password of the user kubeadmin.") @Nullable
        NameReference kubeadminPassword,

        @Doc("When releaseImage last changed.") @Nullable Instant lastReleaseImageTransitionTime,
        @Nullable VersionStatus versionStatus,
        @Nullable ControlPlaneVersion controlPlaneVersion,

        @Doc("The callback URL to register with identity providers.") @Length(max = 255) @Nullable
        String oauthCallbackURLTemplate,

        @Doc("Tells Cluster API that no node runs the control plane.") @Default("true") @Nullable
        Boolean externalManagedControlPlane,

        @Doc("The number of the guest's nodes.") @Nullable Long nodeCount,
        @Nullable PlatformStatus platform,
        @Nullable ConfigurationStatus configuration,
        @Nullable SecretEncryptionStatus secretEncryption,
        AutoNode.@Nullable Status autoNode) {
    public static final HostedControlPlaneStatus EMPTY =
            new HostedControlPlaneStatus(null, null, null, false, false, null, null);

    /** A status with only the fields that every flavour has. */
    public HostedControlPlaneStatus(
            @Nullable List<Condition> conditions,
            @Nullable Endpoint controlPlaneEndpoint,
            @Nullable KeyReference kubeConfig,
            boolean ready,
            boolean initialized,
            @Nullable String releaseImage,
            @Nullable String version) {
        this(
                conditions,
                controlPlaneEndpoint,
                kubeConfig,
                ready,
                initialized,
                releaseImage,
                version,
                null,
                null,
                null,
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

    public HostedControlPlaneStatus withCustomKubeconfig(@Nullable KeyReference secret) {
        return new HostedControlPlaneStatus(
                conditions,
                controlPlaneEndpoint,
                kubeConfig,
                ready,
                initialized,
                releaseImage,
                version,
                secret,
                kubeadminPassword,
                lastReleaseImageTransitionTime,
                versionStatus,
                controlPlaneVersion,
                oauthCallbackURLTemplate,
                externalManagedControlPlane,
                nodeCount,
                platform,
                configuration,
                secretEncryption,
                autoNode);
    }
}
