package io.hostplane.api.v1beta1.configuration;

import static io.hostplane.api.schema.Syntax.DNS_LABEL;

import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.v1beta1.reference.LabelSelector;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Settings of the guest's routes.")
public record IngressConfig(
        @Doc("The domain of routes that name no host.") @Immutable @Nullable
        String domain,

        @Doc("A domain that replaces it for users' routes.") @Nullable
        String appsDomain,

        @Doc("Other names and certificates for OpenShift's own routes.")
        @Size(max = 250)
        @Unique(by = {"namespace", "name"})
        @Nullable
        List<ComponentRoute> componentRoutes,

        @Doc("The HSTS headers that routes must set.") @Nullable
        List<HstsPolicy> requiredHSTSPolicies,

        @Nullable LoadBalancer loadBalancer) {
    private static final String GLYPH = "[0-9\\pL\\pS]";
    private static final String INTERNATIONAL =
            GLYPH + "-?" + GLYPH + "{0,62}|(" + GLYPH + "([0-9\\pL\\pS-]{0,61}" + GLYPH + ")?\\.)+\\pL{2,63}";
    private static final String LABEL = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?";

    @Model("One of OpenShift's own routes.")
    public record ComponentRoute(
            @Doc("Its namespace.") @Length(min = 1, max = 63) @Pattern("^" + DNS_LABEL + "$")
            String namespace,

            @Doc("Its name.") @Length(min = 1, max = 256) String name,

            @Doc("The host to give it.") @Pattern("^(" + INTERNATIONAL + "|" + LABEL + "(\\." + LABEL + ")*)$")
            String hostname,

            @Doc("A Secret with the entries 'tls.crt' and 'tls.key'.") @Nullable
            ConfigReference servingCertKeyPairSecret) {}

    @Model("What some routes' HSTS header must say.")
    public record HstsPolicy(
            @Doc("The hosts concerned, wildcards too.") @Size(min = 1)
            List<String> domainPatterns,

            @Doc("The namespaces concerned.") @Nullable LabelSelector namespaceSelector,
            @Nullable MaxAge maxAge,

            @Doc("Whether it must say preload.") @OneOf({"RequirePreload", "RequireNoPreload", "NoOpinion"}) @Nullable
            String preloadPolicy,

            @Doc("Whether it must say includeSubDomains.")
            @OneOf({"RequireIncludeSubDomains", "RequireNoIncludeSubDomains", "NoOpinion"})
            @Nullable
            String includeSubDomainsPolicy) {}

    @Model("The bounds of max-age, in seconds.")
    public record MaxAge(
            @Doc("The least.") @Bounds(min = 0, max = 2147483647) @Nullable
            Integer smallestMaxAge,

            @Doc("The most.") @Bounds(min = 0, max = 2147483647) @Nullable
            Integer largestMaxAge) {}

    @Model("The load balancer of the default router.")
    public record LoadBalancer(@Nullable Provider platform) {}

    @Model("Who provides it.")
    public record Provider(
            @Doc("The platform.")
            @OneOf({
                "",
                "AWS",
                "Azure",
                "BareMetal",
                "GCP",
                "Libvirt",
                "OpenStack",
                "None",
                "VSphere",
                "oVirt",
                "IBMCloud",
                "KubeVirt",
                "EquinixMetal",
                "PowerVS",
                "AlibabaCloud",
                "Nutanix",
                "External"
            })
            @Nullable
            String type,

            @Nullable Aws aws) {}

    @Model("Its settings in AWS.")
    public record Aws(
            @Doc("The kind of load balancer.") @OneOf({"NLB", "Classic"})
            String type) {}
}
