package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A guest's address ranges, which are fixed for its life. */
@Model
@ValidationRule(
        value = "!has(self.allocateNodeCIDRs) || self.allocateNodeCIDRs == 'Disabled' || self.networkType == 'Other'",
        message = "allocateNodeCIDRs: Enabled needs networkType: Other")
public record Networking(
        @JsonPropertyDescription("The ranges of the workers, one per IP family.")
        @Size(min = 1, max = 2)
        @ValidationRule(value = "self == oldSelf", message = "machineNetwork is immutable")
        @Nullable
        List<Range> machineNetwork,

        @JsonPropertyDescription("The ranges of the pods, one per IP family.")
        @Size(min = 1, max = 2)
        @ValidationRule(value = "self == oldSelf", message = "clusterNetwork is immutable")
        @Default("[{\"cidr\":\"10.132.0.0/14\"}]")
        List<PodRange> clusterNetwork,

        @JsonPropertyDescription("The ranges of the Services, one per IP family; the first is primary.")
        @Size(min = 1, max = 2)
        @ValidationRule(value = "self == oldSelf", message = "serviceNetwork is immutable")
        @Default("[{\"cidr\":\"172.31.0.0/16\"}]")
        List<Range> serviceNetwork,

        @JsonPropertyDescription("The network plugin. Other leaves it to you.") @Default("OVNKubernetes")
        NetworkType networkType,

        @JsonPropertyDescription("How the API server is reached.") @Nullable
        ApiServer apiServer,

        @JsonPropertyDescription("Whether the controller manager gives each node a part of clusterNetwork.")
        @ValidationRule(value = "self == oldSelf", message = "allocateNodeCIDRs is immutable")
        @Nullable
        Allocation allocateNodeCIDRs) {
    /** A range of addresses. */
    @Model
    public record Range(
            @JsonPropertyDescription("An IPv4 or IPv6 range in CIDR notation.")
            @Size(max = 43)
            @Pattern("^[0-9a-fA-F:.]+/[0-9]{1,3}$")
            @Required
            String cidr) {}
    /** A range of pod addresses. */
    @Model
    public record PodRange(
            @JsonPropertyDescription("An IPv4 or IPv6 range in CIDR notation.")
            @Size(max = 43)
            @Pattern("^[0-9a-fA-F:.]+/[0-9]{1,3}$")
            @Required
            String cidr,

            @JsonPropertyDescription("The prefix length of each node's share.") @Nullable
            Integer hostPrefix) {}
    /** How the API server is reached. */
    @Model
    public record ApiServer(
            @JsonPropertyDescription("The address under which pods reach the API server.")
            @Size(max = 255)
            @ValidationRule(value = "self == oldSelf", message = "advertiseAddress is immutable")
            @Nullable
            String advertiseAddress,

            @JsonPropertyDescription("The port under which pods reach the API server.")
            @ValidationRule(value = "self == oldSelf", message = "port is immutable")
            @Nullable
            Integer port,

            @JsonPropertyDescription("The only ranges that may connect.") @Size(max = 500) @Nullable
            List<String> allowedCIDRBlocks) {}
    /** The network plugin. */
    public enum NetworkType {
        @JsonProperty("OpenShiftSDN")
        OPENSHIFT_SDN,
        @JsonProperty("Calico")
        CALICO,
        @JsonProperty("OVNKubernetes")
        OVN_KUBERNETES,
        @JsonProperty("Other")
        OTHER
    }
    /** Whether nodes get their pod ranges from the controller manager. */
    public enum Allocation {
        @JsonProperty("Enabled")
        ENABLED,
        @JsonProperty("Disabled")
        DISABLED
    }
}
