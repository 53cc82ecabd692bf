package io.hostplane.client.kubeconfig;

import io.hostplane.api.value.Cidr;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A kubeconfig's cluster.
 *
 * @param url without a slash at its end
 * @param tlsUrl the same, with the name that TLS asks for and verifies
 * @param authorities the cluster's own, else the system's
 */
record Server(Entry entry, URI url, URI tlsUrl, Optional<URI> proxy, List<X509Certificate> authorities) {
    static Server of(Entry cluster, Environment environment) {
        URI url = url(cluster);
        boolean secure = url.getScheme().equals("https");
        Optional<URI> proxy = Proxies.choose(cluster, url, environment);
        if (proxy.isPresent() && !secure) {
            throw cluster.wrong(
                    "has an http:// server, which Hostplane does not reach through a proxy. Use https://, or take the proxy away.");
        }
        Optional<String> authorities = cluster.pem("certificate-authority").filter(pem -> secure);
        if (authorities.isPresent() && cluster.isTrue("insecure-skip-tls-verify")) {
            throw cluster.wrong("has both a certificate-authority and insecure-skip-tls-verify. Remove one.");
        }
        try {
            Optional<String> name = cluster.text("tls-server-name").filter(unused -> secure);
            return new Server(
                    cluster,
                    url,
                    name.isEmpty() ? url : new URI("https", null, name.get(), url.getPort(), url.getPath(), null, null),
                    proxy,
                    authorities.map(Pem::readCertificates).orElseGet(() -> SystemAuthorities.of(environment)));
        } catch (URISyntaxException e) {
            throw cluster.wrong("has a tls-server-name that is no host name.");
        } catch (InvalidPemException e) {
            throw cluster.wrong("has a certificate-authority that %s.".formatted(e.getMessage()));
        }
    }

    boolean hasTls() {
        return url.getScheme().equals("https");
    }

    boolean isVerified() {
        return !entry.isTrue("insecure-skip-tls-verify");
    }

    boolean mayCompress() {
        return !entry.isTrue("disable-compression");
    }

    static boolean isLoopback(URI url) {
        return host(url).equalsIgnoreCase("localhost")
                || Stream.of("127.0.0.0/8", "::1").anyMatch(range -> isIn(url, range));
    }

    /** Returns whether the URL's host is an address in the range, or equals a range that is a single address. */
    static boolean isIn(URI url, String range) {
        return Cidr.ofRangeOrAddress(host(url))
                .flatMap(address -> Cidr.ofRangeOrAddress(range).filter(it -> it.contains(address)))
                .isPresent();
    }

    /** Returns the host, without the brackets of an IPv6 address. */
    static String host(URI url) {
        return url.getHost().replaceAll("[\\[\\]]", "");
    }

    static int port(URI url) {
        return url.getPort() >= 0
                ? url.getPort()
                : switch (url.getScheme()) {
                    case "http" -> 80;
                    case "https" -> 443;
                    default -> 1080;
                };
    }

    /** Returns empty unless the text has a host and one of these schemes. The default scheme is {@code http}. */
    static Optional<URI> parse(String text, Set<String> schemes) {
        String[] parts = text.contains("://") ? text.split("://", 2) : new String[] {"http", text};
        // Go, and so kubectl, accepts a login such as ann@example.com without escaping.
        String rest = parts[1].replaceAll("@(?=[^/]*@)", "%40");
        try {
            return Optional.of(new URI(parts[0].toLowerCase(Locale.ROOT) + "://" + rest))
                    .filter(url ->
                            url.getHost() != null && url.getPort() <= 0xffff && schemes.contains(url.getScheme()));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    private static URI url(Entry cluster) {
        return cluster.text("server")
                .flatMap(text -> parse(text.replaceFirst("/*([?#].*)?$", ""), Set.of("http", "https")))
                .filter(url -> url.getUserInfo() == null)
                .orElseThrow(() -> cluster.wrong("needs a server of the form https://HOST:PORT."));
    }
}
