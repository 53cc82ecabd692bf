package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of a control plane. */
@Model
public record HostedControlPlaneStatus(
        @JsonPropertyDescription("The state of the resource, aspect by aspect.") @Size(max = 100) @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription("Where the API server answers.") @Nullable
        Endpoint controlPlaneEndpoint,

        @JsonPropertyDescription("The Secret that gives admin access.") @Nullable
        KeyReference kubeConfig,

        @JsonPropertyDescription("Whether the API server answers.") @Default("false")
        boolean ready,

        @JsonPropertyDescription("Whether the API server has ever answered.") @Default("false")
        boolean initialized,

        @JsonPropertyDescription("The release that every component last ran.") @Nullable
        String releaseImage,

        @JsonPropertyDescription("The version of that release.") @Nullable
        String version) {
    public static final HostedControlPlaneStatus EMPTY =
            new HostedControlPlaneStatus(null, null, null, false, false, null, null);
}
