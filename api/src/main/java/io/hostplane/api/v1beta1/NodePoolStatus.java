package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.VERSION_START;

import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.v1beta1.platform.KubeVirtPlatform;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("What is known of a pool.")
public record NodePoolStatus(
        @Doc("The state of the resource, aspect by aspect.") @Size(max = 100) @Unique(by = "type") @Nullable
        List<PoolCondition> conditions,

        @Doc("The number of workers that have joined.") @Nullable
        Integer replicas,

        @Doc("The version that all workers run.") @Length(max = 64) @Nullable
        String version,

        @Nullable Nodes nodesInfo,
        @Nullable OnPlatform platform) {
    /** A status with the conditions that a {@code StatusWriter} finishes. */
    public NodePoolStatus(List<Condition> conditions, @Nullable Integer replicas, @Nullable String version) {
        this(conditions.stream().map(PoolCondition::of).toList(), replicas, version, null, null);
    }

    @Model("One aspect of a pool's state, in Cluster API's form.")
    public record PoolCondition(
            @Doc("The aspect, such as Ready.") @Length(max = 316)
            String type,

            @Doc("True, False or Unknown.") String status,

            @Doc("How much it matters when it does not hold.") @Length(max = 1024) @Nullable
            String severity,

            @Doc("A stable word for the cause.") @Length(max = 1024) @Nullable
            String reason,

            @Doc("The cause, and what to do about it.") @Length(max = 32768) @Nullable
            String message,

            @Doc("The generation of the spec that this describes.") @Bounds(min = 0) @Nullable
            Long observedGeneration,

            @Doc("When the status last changed.") Instant lastTransitionTime) {
        public static PoolCondition of(Condition condition) {
            return new PoolCondition(
                    condition.type(),
                    condition.status(),
                    null,
                    condition.reason(),
                    condition.message(),
                    condition.observedGeneration(),
                    condition.lastTransitionTime());
        }
    }

    @Model("What the nodes report.")
    public record Nodes(
            @Doc("The nodes, counted by version.") @Size(min = 1, max = 100)
            List<NodeVersion> nodeVersions) {}

    @Model("The nodes of one version.")
    public record NodeVersion(
            @Doc("The release.")
            @Length(min = 1, max = 64)
            @Matches(value = "^" + VERSION_START + ".*$", message = "must start with X.Y.Z")
            String ocpVersion,

            @Doc("The kubelet's version.")
            @Length(min = 1, max = 64)
            @Matches(value = "^v?" + VERSION_START + ".*$", message = "must start with X.Y.Z or vX.Y.Z")
            String kubeletVersion,

            @Doc("How many are ready.") @Bounds(min = 0) int readyNodeCount,
            @Doc("How many are not.") @Bounds(min = 0) int unreadyNodeCount) {}

    @Model("What was made on the platform.")
    public record OnPlatform(@Nullable KubeVirt kubeVirt) {}

    @Model("What was made in KubeVirt.")
    public record KubeVirt(
            @Doc("The volume that caches the boot image.") @Length(max = 255) @Nullable
            String cacheName,

            KubeVirtPlatform.@Nullable Credentials credentials) {}
}
