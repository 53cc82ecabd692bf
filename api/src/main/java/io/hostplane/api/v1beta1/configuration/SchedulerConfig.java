package io.hostplane.api.v1beta1.configuration;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import org.jspecify.annotations.Nullable;

@Model("Settings of the scheduler.")
public record SchedulerConfig(
        @Doc("Whether pods are spread or packed.")
        @OneOf({"", "LowNodeUtilization", "HighNodeUtilization", "NoScoring"})
        @Nullable
        String profile,

        @Nullable Customizations profileCustomizations,

        @Doc("The node selector of projects that have none.") @Nullable
        String defaultNodeSelector,

        @Doc("Whether control-plane nodes take workloads.") @Nullable
        Boolean mastersSchedulable,

        @Doc("A ConfigMap whose entry 'policy.cfg' holds a policy of the former kind.") @Nullable
        ConfigReference policy) {

    @Model("Changes to the profile.")
    public record Customizations(
            @Doc("Whether resource claims are scheduled.") @OneOf({"", "Enabled", "Disabled"}) @Nullable
            String dynamicResourceAllocation) {}
}
