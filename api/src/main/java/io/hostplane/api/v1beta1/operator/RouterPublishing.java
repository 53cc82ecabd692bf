package io.hostplane.api.v1beta1.operator;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Model("How the default router is reached.")
public record RouterPublishing(
        @Doc("The way of publishing.") @OneOf({"LoadBalancerService", "HostNetwork", "Private", "NodePortService"})
        String type,

        @Nullable RouterLoadBalancer loadBalancer,
        @Nullable HostNetwork hostNetwork,
        @Doc("Settings of type NodePortService.") @Nullable Listener nodePort,

        @Doc("Settings of type Private.") @JsonProperty("private") @Nullable
        Listener privateAccess,

        @JsonAnyGetter @JsonAnySetter Map<String, Object> otherFields) {

    @Model("Settings of type HostNetwork.")
    public record HostNetwork(
            @Doc("Whether connections start with a PROXY header.") @OneOf({"", "TCP", "PROXY"}) @Nullable
            String protocol,

            @Doc("The port for HTTP.") @Bounds(min = 0, max = 65535) @Default("80")
            Integer httpPort,

            @Doc("The port for HTTPS.") @Bounds(min = 0, max = 65535) @Default("443")
            Integer httpsPort,

            @Doc("The port for statistics and health checks.") @Bounds(min = 0, max = 65535) @Default("1936")
            Integer statsPort) {}

    @Model("How the router takes connections.")
    public record Listener(
            @Doc("Whether connections start with a PROXY header.") @OneOf({"", "TCP", "PROXY"}) @Nullable
            String protocol) {}
}
