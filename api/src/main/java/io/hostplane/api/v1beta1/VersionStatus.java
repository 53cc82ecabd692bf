package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.KeepsNull;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Required;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("The release that a cluster is heading for, and those that it has run.")
public record VersionStatus(
        @Doc("The release being rolled out, or running.") Target desired,
        @Doc("Rollouts, newest first.") @Nullable List<Update> history,

        @Doc("The generation of the spec that this describes.")
        long observedGeneration,

        @Doc("Releases that an update service recommends.")
        @Size(max = 100)
        @JsonInclude(JsonInclude.Include.ALWAYS)
        @KeepsNull
        @Required
        @Nullable
        List<Target> availableUpdates,

        @Doc("Releases that it recommends unless a risk applies.") @Size(max = 100) @Nullable
        List<ConditionalUpdate> conditionalUpdates) {
    public VersionStatus(
            Target desired,
            @Nullable List<Update> history,
            long observedGeneration,
            @Nullable List<Target> availableUpdates) {
        this(desired, history, observedGeneration, availableUpdates, null);
    }

    @Model("A release with its version.")
    public record Target(
            @Doc("The release image.") String image,
            @Doc("Its version.") String version,
            @Doc("Its release notes.") @Nullable String url,

            @Doc("The update channels that have it.") @Unique @Nullable
            List<String> channels) {
        public Target(String image, String version) {
            this(image, version, null, null);
        }
    }

    /** Whether a rollout reached every component. */
    public enum State {
        @JsonProperty("Completed")
        COMPLETED,
        @JsonProperty("Partial")
        PARTIAL
    }

    @Model("One rollout.")
    public record Update(
            @Doc("Completed once every component ran it.") State state,
            @Doc("The release image.") String image,
            @Doc("Its version.") @Nullable String version,
            @Doc("When the rollout began.") Instant startedTime,

            @Doc("When it ended or was superseded.")
            @JsonInclude(JsonInclude.Include.ALWAYS)
            @KeepsNull
            @Required
            @Nullable
            Instant completionTime,

            @Doc("Whether the image's signature was checked.")
            boolean verified,

            @Doc("The warnings that were overridden to start it.") @Nullable
            String acceptedRisks) {
        public Update(
                State state,
                String image,
                @Nullable String version,
                Instant startedTime,
                @Nullable Instant completionTime,
                boolean verified) {
            this(state, image, version, startedTime, completionTime, verified, null);
        }
    }
}
