package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** How one service of a control plane is reached from outside. */
@Model
public record ServicePublishing(
        @JsonPropertyDescription("The service.") @Required Service service,

        @JsonPropertyDescription("How it is published.") @Required
        Strategy servicePublishingStrategy) {
    /** The services of a control plane. */
    public enum Service {
        @JsonProperty("APIServer")
        API_SERVER,
        @JsonProperty("OAuthServer")
        OAUTH_SERVER,
        @JsonProperty("OIDC")
        OIDC,
        @JsonProperty("Konnectivity")
        KONNECTIVITY,
        @JsonProperty("Ignition")
        IGNITION,
        @JsonProperty("OVNSbDb")
        OVN_SB_DB
    }
    /** The ways to publish a service. */
    public enum Type {
        @JsonProperty("LoadBalancer")
        LOAD_BALANCER,
        @JsonProperty("NodePort")
        NODE_PORT,
        @JsonProperty("Route")
        ROUTE,
        @JsonProperty("None")
        NONE,
        @JsonProperty("S3")
        S3
    }
    /** A way of publishing, with its settings. */
    @Model
    @ValidationRule(
            value = "has(self.nodePort) == (self.type == 'NodePort')",
            message = "nodePort is required with type NodePort, and refused with any other")
    public record Strategy(
            @JsonPropertyDescription("The way of publishing.") @Required
            Type type,

            @JsonPropertyDescription("Settings of type NodePort.") @Nullable
            NodePort nodePort,

            @JsonPropertyDescription("Settings of type LoadBalancer.") @Nullable
            Hostname loadBalancer,

            @JsonPropertyDescription("Settings of type Route.") @Nullable
            Hostname route) {}
    /** An address and port of the management cluster. */
    @Model
    public record NodePort(
            @JsonPropertyDescription("The DNS name or IP address that clients connect to.")
            @Size(min = 1, max = 253)
            @Required
            String address,

            @JsonPropertyDescription("The port; a free one when unset.") @Nullable
            Integer port) {}
    /** The name of a load balancer or route. */
    @Model
    public record Hostname(
            @JsonPropertyDescription("The DNS name that clients connect to.") @Size(max = 253) @Nullable
            String hostname) {}
}
