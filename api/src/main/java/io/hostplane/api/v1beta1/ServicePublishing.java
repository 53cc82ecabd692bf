package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.DOMAIN;
import static io.hostplane.api.schema.Syntax.DOTTED_QUAD;
import static io.hostplane.api.schema.Syntax.IPV6;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Variant;
import org.jspecify.annotations.Nullable;

@Model("How one service of a control plane is reached from outside.")
public record ServicePublishing(@Doc("The service.") Service service, Strategy servicePublishingStrategy) {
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

    @Model("A way of publishing, with its settings.")
    public record Strategy(
            @Doc("The way of publishing.") Type type,
            @Variant("NodePort") @Nullable NodePort nodePort,

            @Doc("Settings of type LoadBalancer.") @Variant(value = "LoadBalancer", required = false) @Nullable
            Hostname loadBalancer,

            @Doc("Settings of type Route.") @Variant(value = "Route", required = false) @Nullable
            Hostname route) {}

    @Model("An address and port of the management cluster.")
    public record NodePort(
            @Doc("The DNS name or IP address that clients connect to.")
            @Length(min = 1, max = 253)
            @Matches(
                    value = "^(([a-zA-Z0-9][a-zA-Z0-9-]*\\.)+[a-zA-Z]{2,}|localhost|" + DOTTED_QUAD + "|" + IPV6 + ")$",
                    message = "must be a full DNS name, localhost or an IP address")
            String address,

            @Doc("The port; a free one when unset.") @Nullable
            Integer port) {}

    @Model("The name of a load balancer or route.")
    public record Hostname(
            @Doc("The DNS name that clients connect to.")
            @Length(min = 1, max = 253)
            @Matches(value = "^" + DOMAIN + "$", message = "must be a full DNS name, such as api.example.com")
            @Nullable
            String hostname) {}
}
