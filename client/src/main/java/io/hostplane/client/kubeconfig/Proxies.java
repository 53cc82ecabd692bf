package io.hostplane.client.kubeconfig;

import io.hostplane.api.value.Cidr;
import io.hostplane.client.ClientException;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the proxy for a server: the cluster's {@code proxy-url}, else that of the variables, by Go's rules. */
final class Proxies {
    private static final Pattern WITH_PORT = Pattern.compile("(?:\\[(.+)]|([^:]+)):(\\d+)");

    private Proxies() {}

    static Optional<URI> choose(Entry cluster, URI server, Environment environment) {
        return cluster.text("proxy-url")
                .map(text -> Server.parse(text, Set.of("http", "https", "socks5"))
                        .filter(url -> text.contains("://"))
                        .orElseThrow(() ->
                                cluster.wrong("needs a proxy-url that begins with http://, https:// or socks5://.")))
                .or(() -> ofVariables(server, environment));
    }

    static Optional<URI> ofVariables(URI server, Environment environment) {
        String exceptions = environment.variable("NO_PROXY", "no_proxy").orElse("");
        if (Server.isLoopback(server)
                || Stream.of(exceptions.toLowerCase(Locale.ROOT).split(",", -1))
                        .anyMatch(exception -> covers(exception.strip(), server))) {
            return Optional.empty();
        }
        String name = server.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        return environment
                .variable(name, name.toLowerCase(Locale.ROOT))
                .map(text -> Server.parse(text, Set.of("http", "https", "socks5", "socks5h"))
                        .orElseThrow(() -> new ClientException(
                                "$%s is no URL of an http, https or socks5 proxy. Correct it, or unset it."
                                        .formatted(name))));
    }

    private static boolean covers(String exception, URI server) {
        Matcher withPort = WITH_PORT.matcher(exception);
        if (withPort.matches()) {
            return withPort.group(3).equals(Integer.toString(Server.port(server)))
                    && covers(withPort.group(withPort.group(1) == null ? 2 : 1), server);
        }
        if (exception.equals("*")) {
            return true;
        }
        String host = Server.host(server).toLowerCase(Locale.ROOT);
        if (Cidr.ofRangeOrAddress(host).isPresent()) {
            return Server.isIn(server, exception);
        }
        String domain = exception.replaceFirst("^\\*\\.", ".");
        return !domain.isEmpty()
                && (domain.startsWith(".") ? host : "." + host)
                        .endsWith(domain.startsWith(".") ? domain : "." + domain);
    }
}
