package io.hostplane.ignition;

import io.hostplane.api.value.Host;
import io.hostplane.api.value.IpFamily;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The address at which workers reach the listener, in canonical form. */
public record Address(Host host, int port) {
    private static final Pattern SYNTAX = Pattern.compile("(\\[[^]]+]|[^:]+)(?::([1-9]\\d{0,4}))?");
    private static final int HTTPS = 443;
    private static final int MAX_PORT = 65_535;

    /** Reads {@code host} or {@code host:port}. An IPv6 address stands in brackets. */
    public static Optional<Address> parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        int port = parts.group(2) == null ? HTTPS : Integer.parseInt(parts.group(2));
        return Host.parse(parts.group(1)).filter(host -> port <= MAX_PORT).map(host -> new Address(host, port));
    }

    /** Formats the address as in a URL, without the default port. */
    @Override
    public String toString() {
        String name = host.family().equals(Optional.of(IpFamily.IPV6)) ? "[" + host + "]" : host.toString();
        return port == HTTPS ? name : name + ":" + port;
    }
}
