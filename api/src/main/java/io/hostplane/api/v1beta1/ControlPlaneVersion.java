package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.VERSION_START;

import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Size;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("The release history of the control plane alone.")
public record ControlPlaneVersion(
        @Doc("The release being rolled out, or running.") VersionStatus.Target desired,

        @Doc("Rollouts, newest first.") @Size(min = 1, max = 100) @Nullable
        List<Update> history,

        @Doc("The generation of the spec that this describes.") @Bounds(min = 1, max = 9_007_199_254_740_992L) @Nullable
        Long observedGeneration) {

    @Model("One rollout.")
    public record Update(
            @Doc("Completed once every component ran it.") VersionStatus.State state,

            @Doc("The release image.") @Length(min = 1, max = 447)
            String image,

            @Doc("Its version.")
            @Length(min = 1, max = 64)
            @Matches(value = "^" + VERSION_START, message = "must start with X.Y.Z")
            String version,

            @Doc("When the rollout began.") Instant startedTime,

            @Doc("When it ended or was superseded.") @Nullable
            Instant completionTime) {}
}
