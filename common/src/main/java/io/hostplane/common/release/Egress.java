package io.hostplane.common.release;

import io.hostplane.common.management.ManagementSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.routing.HttpRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/**
 * The proxy and TLS settings with which Apache's HTTP client reaches servers outside the management cluster. Each new
 * connection uses the current settings.
 */
public final class Egress {
    private final Supplier<ManagementSettings> management;
    private final Optional<ProxySettings> ownProxy;
    private final TrustedAuthorities authorities;

    /** Uses the management cluster's proxy and CAs. */
    public Egress(Supplier<ManagementSettings> management) {
        this.management = management;
        this.ownProxy = Optional.empty();
        this.authorities = new TrustedAuthorities();
    }

    /** Uses the properties' proxy, if they have one, in place of the management cluster's, and trusts their CAs too. */
    public Egress(ReleaseProperties properties, Supplier<ManagementSettings> management) {
        this.management = management;
        this.ownProxy = Optional.ofNullable(properties.proxy())
                .filter(url -> !url.isBlank())
                .map(url -> ProxySettings.ofProperty(url, properties.noProxy()));
        this.authorities = new TrustedAuthorities(properties);
    }

    public static boolean isProxy(String url) {
        return ProxySettings.read(url, List.of()).isPresent();
    }

    public HttpRoutePlanner routes() {
        return new DefaultRoutePlanner(null) {
            @Override
            protected @Nullable HttpHost determineProxy(HttpHost target, HttpContext context) {
                return proxyFor(target.getSchemeName())
                        .filter(proxy -> !proxy.exempts(target.getHostName()))
                        .map(ProxySettings::address)
                        .orElse(null);
            }
        };
    }

    /** The proxies' credentials. Each is sent only to its own proxy. */
    public CredentialsProvider proxyLogins() {
        return (scope, context) -> Stream.of("https", "http")
                .flatMap(scheme -> proxyFor(scheme).stream())
                .filter(proxy -> proxy.address().getHostName().equalsIgnoreCase(scope.getHost())
                        && proxy.address().getPort() == scope.getPort())
                .flatMap(proxy -> proxy.login().stream())
                .findFirst()
                .orElse(null);
    }

    public TlsSocketStrategy tls() {
        return (socket, target, port, attachment, context) -> new DefaultClientTlsStrategy(
                        authorities.contextWith(management.get().authorities()))
                .upgrade(socket, target, port, attachment, context);
    }

    public boolean isOwnProxy(String host) {
        return Stream.of("https", "http")
                .flatMap(scheme -> proxyFor(scheme).stream())
                .anyMatch(proxy -> proxy.address().getHostName().equalsIgnoreCase(host));
    }

    private Optional<ProxySettings> proxyFor(String scheme) {
        return ownProxy.or(() -> {
            ManagementSettings settings = management.get();
            return ProxySettings.read(
                    scheme.equals("https") ? settings.httpsProxy() : settings.httpProxy(),
                    List.of(settings.noProxy().split(",", -1)));
        });
    }
}
