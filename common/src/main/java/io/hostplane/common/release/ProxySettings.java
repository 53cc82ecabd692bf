package io.hostplane.common.release;

import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.common.settings.WrongSetting;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hc.client5.http.auth.Credentials;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.core5.http.HttpHost;

/**
 * An HTTP proxy.
 *
 * @param exceptions the host names and ranges that are reached without the proxy
 */
record ProxySettings(HttpHost address, Optional<Credentials> login, List<String> exceptions) {
    /** Throws {@link IllegalArgumentException}, with a message that shows no password. */
    static ProxySettings ofProperty(String url, List<String> noProxy) {
        return read(url, noProxy)
                .filter(proxy -> proxy.address().getSchemeName().equals("http"))
                .orElseThrow(() -> new WrongSetting(ReleaseProperties.PREFIX
                        + "proxy must be http://[user:password@]host:port, with special characters percent-encoded."));
    }

    static Optional<ProxySettings> read(String url, List<String> noProxy) {
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
        boolean secure = "https".equals(uri.getScheme());
        Optional<String[]> login = Optional.ofNullable(uri.getUserInfo()).map(text -> text.split(":", 2));
        if (!(secure || "http".equals(uri.getScheme()))
                || uri.getHost() == null
                || login.filter(parts -> parts.length != 2).isPresent()) {
            return Optional.empty();
        }
        int usualPort = secure ? 443 : 80;
        return Optional.of(new ProxySettings(
                new HttpHost(uri.getScheme(), uri.getHost(), uri.getPort() < 0 ? usualPort : uri.getPort()),
                login.map(parts -> new UsernamePasswordCredentials(parts[0], parts[1].toCharArray())),
                noProxy.stream()
                        .map(name -> name.strip().toLowerCase(Locale.ROOT).replaceFirst("^\\*?\\.", ""))
                        .filter(name -> !name.isEmpty())
                        .toList()));
    }

    boolean exempts(String host) {
        String dotted = "." + host.toLowerCase(Locale.ROOT);
        return exceptions.stream()
                .anyMatch(name -> name.equals("*")
                        || dotted.endsWith("." + name)
                        || Cidr.parse(name)
                                .flatMap(range -> Host.parse(host).filter(range::contains))
                                .isPresent());
    }
}
