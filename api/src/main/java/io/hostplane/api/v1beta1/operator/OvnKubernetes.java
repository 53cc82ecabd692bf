package io.hostplane.api.v1beta1.operator;

import static io.hostplane.api.schema.Syntax.OCTET;
import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Permanent;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import org.jspecify.annotations.Nullable;

@Model("Settings of OVN-Kubernetes.")
@Size(min = 1)
@Rule(
        value = "!self.?ipv4.internalJoinSubnet.hasValue()"
                + " || self.ipv4.internalJoinSubnet != self.ipv4.?internalTransitSwitchSubnet.orValue('')",
        message = "the two subnets of ipv4 must differ")
@Rule(
        value = "!self.?ipv6.internalJoinSubnet.hasValue()"
                + " || self.ipv6.internalJoinSubnet != self.ipv6.?internalTransitSwitchSubnet.orValue('')",
        message = "the two subnets of ipv6 must differ")
@Rule(
        value = "self.?ipv6.internalJoinSubnet.hasValue() || !oldSelf.?ipv6.internalJoinSubnet.hasValue()",
        message = "ipv6.internalJoinSubnet cannot be removed")
@Rule(
        value = "self.?ipv6.internalTransitSwitchSubnet.hasValue()"
                + " || !oldSelf.?ipv6.internalTransitSwitchSubnet.hasValue()",
        message = "ipv6.internalTransitSwitchSubnet cannot be removed")
public record OvnKubernetes(
        @Doc("The MTU of the overlay.") @Bounds(min = 576, max = 9216) @Immutable @Permanent @Nullable
        Integer mtu,

        @Nullable Ipv4 ipv4,
        @Permanent @Nullable Ipv6 ipv6,

        @Doc("An IPv4 range for the plugin's own use.")
        @Ipv4Subnet
        @Rule(value = "isCIDR(self)", message = "must be a range in CIDR notation, without leading zeros")
        @Immutable
        @Permanent
        @Nullable
        String v4InternalSubnet,

        @Doc("An IPv6 range for the plugin's own use.") @Length(min = 4, max = 48) @Ipv6Subnet @Permanent @Nullable
        String v6InternalSubnet) {

    @Model("The plugin's internal IPv4 ranges.")
    @Size(min = 1)
    public record Ipv4(
            @Doc("Between the gateway routers and the cluster router.") @Ipv4Subnet @Nullable
            String internalJoinSubnet,

            @Doc("Between the nodes.") @Ipv4Subnet @Nullable String internalTransitSwitchSubnet) {}

    @Model("The plugin's internal IPv6 ranges.")
    @Size(min = 1)
    public record Ipv6(
            @Doc("Between the gateway routers and the cluster router.") @Length(min = 3, max = 48) @Ipv6Subnet @Nullable
            String internalJoinSubnet,

            @Doc("Between the nodes.") @Length(min = 3, max = 48) @Ipv6Subnet @Nullable
            String internalTransitSwitchSubnet) {}

    /** An IPv4 range of four addresses or more. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @Length(min = 9, max = 18)
    @Matches(
            value = "^(" + OCTET + "\\.){3}" + OCTET + "/([12]?\\d|30)$",
            message = "must be an IPv4 range of /30 or larger")
    @Rule(value = "!self.matches('^0+[.]')", message = "cannot be in 0.0.0.0/8")
    @interface Ipv4Subnet {}

    /** An IPv6 range of eight addresses or more. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @Immutable
    @Rule(
            value = "isCIDR(self) && cidr(self).ip().family() == 6 && cidr(self).prefixLength() <= 125",
            message = "must be an IPv6 range of /125 or larger")
    @interface Ipv6Subnet {}
}
