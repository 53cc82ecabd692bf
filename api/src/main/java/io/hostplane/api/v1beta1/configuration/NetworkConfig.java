package io.hostplane.api.v1beta1.configuration;

import io.fabric8.kubernetes.api.model.Toleration;
import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Rule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Model("OpenShift's own network settings. The ranges of spec.networking count.")
@Rule(
        value = "self.?networkDiagnostics.mode.orValue('') != 'Disabled'"
                + " || !(has(self.networkDiagnostics.sourcePlacement)"
                + " || has(self.networkDiagnostics.targetPlacement))",
        message = "networkDiagnostics takes no placement while its mode is Disabled")
public record NetworkConfig(
        @Doc("The ranges of the pods.") @Nullable List<PodRange> clusterNetwork,
        @Doc("The ranges of the Services.") @Nullable List<String> serviceNetwork,
        @Doc("The network plugin.") @Nullable String networkType,

        @Doc("The ports of NodePort Services, such as 30000-32767.")
        @Pattern("^" + NetworkConfig.PORT + "-" + NetworkConfig.PORT + "$")
        @Nullable
        String serviceNodePortRange,

        @Nullable ExternalIp externalIP,
        @Nullable Diagnostics networkDiagnostics) {
    private static final String PORT = "([1-5]?\\d{1,4}|6([0-4]\\d{3}|5([0-4]\\d\\d|5([0-2]\\d|3[0-5]))))";

    @Model("A range of pod addresses.")
    public record PodRange(
            @Doc("The range.") @Nullable String cidr,

            @Doc("The prefix length of each node's share.") @Bounds(min = 0) @Nullable
            Integer hostPrefix) {}

    @Model("The external addresses of Services.")
    public record ExternalIp(
            @Doc("The ranges that they are given from.") @Nullable
            List<String> autoAssignCIDRs,

            @Nullable ExternalIpPolicy policy) {}

    @Model("The addresses that users may set.")
    public record ExternalIpPolicy(
            @Doc("The ranges allowed.") @Nullable List<String> allowedCIDRs,

            @Doc("The ranges refused, even if allowed.") @Nullable
            List<String> rejectedCIDRs) {}

    @Model("The checks of connectivity.")
    public record Diagnostics(
            @Doc("Whether they run.") @OneOf({"", "All", "Disabled"}) @Nullable
            String mode,

            @Doc("Where the checking pod runs.") @Nullable Placement sourcePlacement,
            @Doc("Where the checked pods run.") @Nullable Placement targetPlacement) {}

    @Model("Where pods run.")
    public record Placement(
            @Doc("The labels of the nodes.") @Nullable Map<String, String> nodeSelector,
            @Doc("The taints that they may have.") @Nullable List<Toleration> tolerations) {}
}
