package io.hostplane.support.registry;

import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.support.network.Destinations;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.HttpRoute;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.routing.HttpRoutePlanner;
import org.apache.hc.core5.http.HttpHost;

/**
 * Restricts every request of an HTTP client to the {@link Destinations}, whether a tenant, a redirect or a registry's
 * challenge named its address.
 *
 * @param registries the registries that the administrator has named, as host or host:port. They may be anywhere.
 */
record AddressGuard(Destinations destinations, Supplier<List<String>> registries) {
    private static final int HTTPS_PORT = 443;

    /** The message names no address: it would tell a tenant what an inner name resolves to. */
    static final class Refusal extends RuntimeException {
        static final String WORDS = "it leads to the management cluster, or to a link-local or loopback address."
                + " Use another server, or have an administrator add the address to " + TenantProperties.PREFIX
                + "allowed-ranges";

        Refusal() {
            super(WORDS, null, false, false);
        }
    }

    /** Checks each request's target. Behind a proxy, the resolver never sees it. */
    HttpRoutePlanner around(HttpRoutePlanner routes) {
        return (target, context) -> {
            HttpRoute route = routes.determineRoute(target, context);
            judge(route.getTargetHost());
            return route;
        };
    }

    /** Checks the addresses that are actually dialled, since a tenant's name may resolve differently the second time. */
    DnsResolver resolver(Predicate<String> isProxy) {
        return new SystemDefaultDnsResolver() {
            @Override
            public InetAddress[] resolve(String host) throws UnknownHostException {
                InetAddress[] addresses = super.resolve(host);
                if (!isProxy.test(host) && named().noneMatch(registry -> isSameHost(registry, host))) {
                    requirePermitted(addresses);
                }
                return addresses;
            }
        };
    }

    private void judge(HttpHost target) {
        if (named().anyMatch(registry ->
                isSameHost(registry, target.getHostName()) && portOf(registry) == target.getPort())) {
            return;
        }
        try {
            requirePermitted(InetAddress.getAllByName(target.getHostName()));
        } catch (UnknownHostException e) {
            // A proxy may know more names than we do. It may also read 0x7f.1 as an address.
            if (!target.getHostName().matches("(.*\\.)?[a-zA-Z][^.:]*\\.?")) {
                throw new Refusal();
            }
        }
    }

    private void requirePermitted(InetAddress[] addresses) {
        if (!Stream.of(addresses).allMatch(destinations::permits)) {
            throw new Refusal();
        }
    }

    private Stream<String> named() {
        return registries.get().stream();
    }

    private static boolean isSameHost(String registry, String host) {
        return unbracketed(registry.replaceFirst(":\\d+$", "")).equalsIgnoreCase(unbracketed(host));
    }

    private static String unbracketed(String host) {
        return host.replaceAll("[\\[\\]]", "");
    }

    private static int portOf(String registry) {
        return registry.matches(".*:\\d{1,5}")
                ? Integer.parseInt(registry.substring(registry.lastIndexOf(':') + 1))
                : HTTPS_PORT;
    }
}
