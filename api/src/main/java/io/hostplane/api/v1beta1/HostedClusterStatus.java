package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of a cluster. */
@Model
public record HostedClusterStatus(
        @JsonPropertyDescription("The state of the resource, aspect by aspect.") @Size(max = 100) @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription("Where the API server answers.") @Nullable
        Endpoint controlPlaneEndpoint,

        @JsonPropertyDescription("The Secret whose entry 'kubeconfig' gives admin access.") @Nullable
        NameReference kubeconfig,

        @JsonPropertyDescription("The history of releases.") @Nullable
        VersionStatus version,

        @JsonPropertyDescription("The history of the control plane's releases.") @Nullable
        ControlPlaneVersion controlPlaneVersion) {
    public static final HostedClusterStatus EMPTY = new HostedClusterStatus(null, null, null, null, null);
}
