package io.hostplane.common.release;

import io.hostplane.common.Checks;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** The HTTP proxy through which registries are reached, and the hosts that go without it. */
final class ProxySettings {
    private static final String MALFORMED = ReleaseProperties.PREFIX
            + "proxy must be http://[user:password@]host:port, with special characters percent-encoded.";

    private final HttpHost proxy;
    private final BasicCredentialsProvider credentials = new BasicCredentialsProvider();
    private final List<String> exceptions;

    ProxySettings(String url, List<String> noProxy) {
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException e) {
            // Its message would show the password.
            throw new IllegalArgumentException(MALFORMED);
        }
        Checks.require("http".equals(uri.getScheme()) && uri.getHost() != null, MALFORMED);
        proxy = new HttpHost("http", uri.getHost(), uri.getPort() < 0 ? 80 : uri.getPort());
        if (uri.getUserInfo() != null) {
            String[] login = uri.getUserInfo().split(":", 2);
            Checks.require(login.length == 2, MALFORMED);
            credentials.setCredentials(
                    new AuthScope(proxy), new UsernamePasswordCredentials(login[0], login[1].toCharArray()));
        }
        exceptions = noProxy.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT).replaceFirst("^\\*?\\.", ""))
                .toList();
    }

    void applyTo(HttpClientBuilder client) {
        client.setDefaultCredentialsProvider(credentials).setRoutePlanner(new DefaultRoutePlanner(null) {
            @Override
            protected @Nullable HttpHost determineProxy(HttpHost target, HttpContext context) {
                return exempts(target.getHostName()) ? null : proxy;
            }
        });
    }

    boolean exempts(String host) {
        String dotted = "." + host.toLowerCase(Locale.ROOT);
        return exceptions.stream().anyMatch(name -> name.equals("*") || dotted.endsWith("." + name));
    }
}
