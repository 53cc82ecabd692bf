package io.hostplane.api.v1beta1.operator;

import static io.hostplane.api.schema.Syntax.IPV6;

import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.KeepsNull;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Required;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Settings of type LoadBalancerService.")
@Rule(
        value = "self.scope != 'Internal'"
                + " || !self.?providerParameters.aws.networkLoadBalancer.eipAllocations.hasValue()",
        message = "eipAllocations needs scope External")
@Rule(
        value = "self.scope != 'Internal' || self.?providerParameters.openstack.floatingIP.orValue('') == ''",
        message = "floatingIP needs scope External")
public record RouterLoadBalancer(
        @Doc("Whether it faces the internet.") @OneOf({"Internal", "External"})
        String scope,

        @Doc("Whether its DNS record is made for you.") @OneOf({"Managed", "Unmanaged"}) @Required @Default("Managed")
        String dnsManagementPolicy,

        @Doc("The only ranges that may connect.") @KeepsNull @Nullable
        List<@Pattern(RouterLoadBalancer.RANGE) String> allowedSourceRanges,

        @Nullable Provider providerParameters) {
    private static final String BYTE = "(1?\\d?\\d|2[0-4]\\d|25[0-5])";
    private static final String RANGE =
            "^((" + BYTE + "\\.){3}" + BYTE + "/([12]?\\d|3[0-2])|" + IPV6 + "(%.+)?/([1-9]?\\d|1[01]\\d|12[0-8]))$";

    @Model("Settings of the cloud that provides it.")
    public record Provider(
            @Doc("The cloud.") @OneOf({"AWS", "Azure", "BareMetal", "GCP", "Nutanix", "OpenStack", "VSphere", "IBM"})
            String type,

            @Nullable AwsLoadBalancer aws,
            @Nullable Gcp gcp,
            @Doc("Its settings in IBM Cloud.") RouterPublishing.@Nullable Listener ibm,

            @Variant(value = "OpenStack", required = false) @Nullable
            OpenStack openstack) {}

    @Model("Its settings in Google Cloud.")
    public record Gcp(
            @Doc("Whether other regions reach an internal load balancer.") @OneOf({"Global", "Local"}) @Nullable
            String clientAccess) {}

    @Model("Its settings in OpenStack.")
    public record OpenStack(
            @Doc("Its public address.") @Rule(value = "isIP(self)", message = "must be an IP address") @Nullable
            String floatingIP) {}
}
