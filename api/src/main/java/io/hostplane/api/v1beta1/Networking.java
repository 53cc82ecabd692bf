package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.DOTTED_QUAD;
import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("A guest's address ranges, which are fixed for its life.")
@Rule(
        value = "self.clusterNetwork.all(pods, self.serviceNetwork.all(services, pods.cidr != services.cidr))",
        message = "clusterNetwork and serviceNetwork cannot share a range")
@Rule(
        value = "!has(self.machineNetwork)"
                + " || self.machineNetwork.all(machines, self.clusterNetwork.all(pods, pods.cidr != machines.cidr)"
                + " && self.serviceNetwork.all(services, services.cidr != machines.cidr))",
        message = "machineNetwork cannot share a range with clusterNetwork or serviceNetwork")
@Rule(
        value = "self.?allocateNodeCIDRs.orValue('') != 'Enabled' || self.networkType == 'Other'",
        message = "allocateNodeCIDRs: Enabled needs networkType: Other")
public record Networking(
        @Doc("The ranges of the workers, one per IP family.") @Size(min = 1, max = 2) @Immutable @Nullable
        List<Range> machineNetwork,

        @Doc("The ranges of the pods, one per IP family.")
        @Size(min = 1, max = 2)
        @Immutable
        @Default("[{\"cidr\":\"10.132.0.0/14\"}]")
        List<PodRange> clusterNetwork,

        @Doc("The ranges of the Services, one per IP family; the first is primary.")
        @Size(min = 1, max = 2)
        @Immutable
        @Default("[{\"cidr\":\"172.31.0.0/16\"}]")
        List<Range> serviceNetwork,

        @Doc("The network plugin. Other leaves it to you.") @Default("OVNKubernetes")
        NetworkType networkType,

        @Nullable ApiServer apiServer,

        @Doc("Whether the controller manager gives each node a part of clusterNetwork.") @Immutable @Nullable
        Allocation allocateNodeCIDRs) {
    static final Networking DEFAULT = new Networking(
            null,
            List.of(new PodRange("10.132.0.0/14", null)),
            List.of(new Range("172.31.0.0/16")),
            NetworkType.OVN_KUBERNETES,
            null,
            null);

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

    @Model("A range of addresses.")
    public record Range(
            @Doc("An IPv4 or IPv6 range in CIDR notation.") @CidrSyntax
            String cidr) {}

    @Model("A range of pod addresses.")
    public record PodRange(
            @Doc("An IPv4 or IPv6 range in CIDR notation.") @CidrSyntax
            String cidr,

            @Doc("The prefix length of each node's share.") @Nullable
            Integer hostPrefix) {}

    @Model("How the API server is reached.")
    public record ApiServer(
            @Doc("The address under which pods reach the API server.") @Length(max = 255) @Immutable @Nullable
            String advertiseAddress,

            @Doc("The port under which pods reach the API server.") @Immutable @Nullable
            Integer port,

            @Doc("The only ranges that may connect.") @Size(max = 500) @Unique @Nullable
            List<@CidrSyntax String> allowedCIDRBlocks) {}

    /** The shape of a range. Its numbers are checked by the controller. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @Length(max = 43)
    @Matches(
            value = "^(" + DOTTED_QUAD + "/\\d{1,2}|([0-9a-fA-F]{0,4}:){2,7}[0-9a-fA-F]{0,4}/\\d{1,3})$",
            message = "must be a range such as 10.0.0.0/16 or fd00::/48")
    @interface CidrSyntax {}
}
