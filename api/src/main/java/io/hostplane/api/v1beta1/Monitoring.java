package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Size;
import org.jspecify.annotations.Nullable;

@Model("Settings of control-plane metrics.")
@Size(min = 1)
public record Monitoring(
        @Doc("The metrics that the management cluster collects.") @OneOf({"Telemetry", "SRE", "All"}) @Nullable
        String metricsSet,

        @Nullable Forwarding metricsForwarding) {

    @Model("Passes control-plane metrics on to the guest.")
    public record Forwarding(
            @Doc("Whether they are passed on.") @OneOf({"Forward", "None"})
            String mode,

            @Doc("Which of them.") @OneOf({"Telemetry", "SRE", "All"}) @Nullable
            String metricsSet) {}
}
