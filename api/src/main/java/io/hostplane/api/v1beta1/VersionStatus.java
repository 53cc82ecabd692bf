package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The release that a cluster is heading for, and those that it has run. */
@Model
public record VersionStatus(
        @JsonPropertyDescription("The release being rolled out, or running.") @Required
        Target desired,

        @JsonPropertyDescription("Rollouts, newest first.") @Nullable
        List<Update> history,

        @JsonPropertyDescription("The generation of the spec that this describes.") @Required
        long observedGeneration,

        @JsonPropertyDescription("Releases that an update service recommends.")
        @io.fabric8.generator.annotation.Nullable
        @Required
        @Nullable
        List<Target> availableUpdates) {
    /** A release with its version. */
    @Model
    public record Target(
            @JsonPropertyDescription("The release image.") @Required
            String image,

            @JsonPropertyDescription("Its version.") @Required
            String version) {}
    /** Whether a rollout reached every component. */
    public enum State {
        @JsonProperty("Completed")
        COMPLETED,
        @JsonProperty("Partial")
        PARTIAL
    }
    /** One rollout. */
    @Model
    public record Update(
            @JsonPropertyDescription("Completed once every component ran it.") @Required
            State state,

            @JsonPropertyDescription("The release image.") @Required
            String image,

            @JsonPropertyDescription("Its version.") @Nullable
            String version,

            @JsonPropertyDescription("When the rollout began.") @Required
            Instant startedTime,

            @JsonPropertyDescription("When it ended or was superseded.")
            @JsonInclude(JsonInclude.Include.ALWAYS)
            @io.fabric8.generator.annotation.Nullable
            @Required
            @Nullable
            Instant completionTime,

            @JsonPropertyDescription("Whether the image's signature was checked.") @Required
            boolean verified) {}
}
