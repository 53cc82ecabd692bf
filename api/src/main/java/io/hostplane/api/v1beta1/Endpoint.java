package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;

@Model("Where an API server answers.")
public record Endpoint(
        @Doc("A DNS name or an IP address.") @Length(max = 255)
        String host,

        @Doc("The TCP port.") int port) {
    public String url() {
        return "https://" + authority();
    }

    /** Host and port, with an IPv6 address in brackets. */
    public String authority() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
