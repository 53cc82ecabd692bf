package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

/** Where an API server answers. */
@Model
public record Endpoint(
        @JsonPropertyDescription("A DNS name or an IP address.") @Required
        String host,

        @JsonPropertyDescription("The TCP port.") @Required int port) {
    /** The HTTPS URL, with an IPv6 address in brackets. */
    public String url() {
        return "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
