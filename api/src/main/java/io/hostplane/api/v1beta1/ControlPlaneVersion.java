package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The release history of the control plane alone, in the leaner form that the API gives it. */
@Model
public record ControlPlaneVersion(
        @JsonPropertyDescription("The release being rolled out, or running.") @Required
        VersionStatus.Target desired,

        @JsonPropertyDescription("Rollouts, newest first.") @Size(max = 100) @Nullable
        List<Update> history,

        @JsonPropertyDescription("The generation of the spec that this describes.") @Nullable
        Long observedGeneration) {
    /** One rollout. */
    @Model
    public record Update(
            @JsonPropertyDescription("Completed once every component ran it.") @Required
            VersionStatus.State state,

            @JsonPropertyDescription("The release image.") @Required
            String image,

            @JsonPropertyDescription("Its version.") @Required
            String version,

            @JsonPropertyDescription("When the rollout began.") @Required
            Instant startedTime,

            @JsonPropertyDescription("When it ended or was superseded.") @Nullable
            Instant completionTime) {}
}
