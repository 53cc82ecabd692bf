package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.LABEL_KEY;

import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Settings of the cluster autoscaler, for all pools.")
public record Autoscaling(
        @Doc("Whether idle nodes are also removed.")
        @OneOf({"ScaleUpOnly", "ScaleUpAndScaleDown"})
        @Default("ScaleUpAndScaleDown")
        String scaling,

        @Variant(of = "scaling", value = "ScaleUpAndScaleDown", required = false) @Nullable
        ScaleDown scaleDown,

        @Doc("Labels in which pools may differ and still be balanced.")
        @Size(max = 64)
        @Rule(value = "self.all(key, key.matches(r'^" + LABEL_KEY + "$'))", message = "each item must be a label key")
        @Nullable
        List<@Length(max = 317) String> balancingIgnoredLabels,

        @Doc("The most nodes of all pools together.") @Bounds(min = 0) @Nullable
        Integer maxNodesTotal,

        @Doc("Seconds that a pod gets to end when its node is removed.") @Bounds(min = 0) @Nullable
        Integer maxPodGracePeriod,

        @Doc("How long a new node may take, such as 15m.")
        @Length(max = 100)
        @Pattern("^(\\d+(\\.\\d+)?([nuµm]?s|m|h))+$")
        @Nullable
        String maxNodeProvisionTime,

        @Doc("By how much the free resources of balanced pools may differ.") @Bounds(min = 0, max = 100) @Nullable
        Integer maxFreeDifferenceRatioPercent,

        @Doc("Pods of a lower priority cause no new nodes.") @Nullable
        Integer podPriorityThreshold,

        @Doc("How the pool to grow is chosen, tried in order.") @Size(min = 1, max = 3) @Nullable
        List<@OneOf({"LeastWaste", "Priority", "Random"}) String> expanders) {

    @Model("When idle nodes are removed.")
    public record ScaleDown(
            @Doc("The pause after a node was added.") @Bounds(min = 0, max = 86400) @Nullable
            Integer delayAfterAddSeconds,

            @Doc("The pause after a node was removed.") @Bounds(min = 0, max = 86400) @Nullable
            Integer delayAfterDeleteSeconds,

            @Doc("The pause after a removal failed.") @Bounds(min = 0, max = 86400) @Nullable
            Integer delayAfterFailureSeconds,

            @Doc("How long a node must have been idle.") @Bounds(min = 0, max = 86400) @Nullable
            Integer unneededDurationSeconds,

            @Doc("The requested share below which a node is idle.") @Bounds(min = 0, max = 100) @Nullable
            Integer utilizationThresholdPercent) {}
}
