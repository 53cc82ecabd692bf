package io.hostplane.cli.client;

import static java.util.Objects.requireNonNullElseGet;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.hostplane.local.LocalException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** The answer to a GET, with its body unpacked. */
record Answer(int code, InputStream body) {
    private static final Map<String, String> HEADERS = Map.of("Accept", "application/json", "Accept-Encoding", "gzip");

    /** Whether the kubeconfig asks for nothing but TLS, with a token or a certificate. */
    static boolean isPlain(Config config) {
        return config.getMasterUrl().startsWith("https:")
                && !config.isTrustCerts()
                && !config.isDisableHostnameVerification()
                && Stream.of(
                                config.getAuthProvider(),
                                config.getUsername(),
                                config.getImpersonateUsername(),
                                config.getTlsServerName())
                        .allMatch(Objects::isNull)
                && (config.getHttpsProxy() == null || Management.isOnLoopback(config));
    }

    /** Without fabric8's client, whose start and end take longer than a fleet's list. */
    static Answer of(Config config, SSLSocketFactory sockets, String url) throws IOException {
        HttpsURLConnection connection =
                (HttpsURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        connection.setSSLSocketFactory(sockets);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(config.getConnectionTimeout());
        connection.setReadTimeout(config.getRequestTimeout());
        HEADERS.forEach(connection::setRequestProperty);
        connection.setRequestProperty("User-Agent", config.getUserAgent());
        Management.token(config).ifPresent(token -> connection.setRequestProperty("Authorization", "Bearer " + token));
        int code = connection.getResponseCode();
        InputStream body = code < HttpURLConnection.HTTP_BAD_REQUEST
                ? connection.getInputStream()
                : requireNonNullElseGet(connection.getErrorStream(), InputStream::nullInputStream);
        return unpacked(code, connection.getContentEncoding(), body);
    }

    static Answer of(KubernetesClient client, String url) throws IOException {
        var request = client.getHttpClient().newHttpRequestBuilder().uri(url);
        HEADERS.forEach(request::header);
        HttpResponse<byte[]> response =
                client.getHttpClient().sendAsync(request.build(), byte[].class).join();
        return unpacked(
                response.code(), response.header("Content-Encoding"), new ByteArrayInputStream(response.body()));
    }

    static SSLSocketFactory sockets(Config config) {
        try {
            return SSLUtils.sslContext(SSLUtils.keyManagers(config), SSLUtils.trustManagers(config))
                    .getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw new LocalException("The kubeconfig's certificates or its key cannot be read.", e);
        }
    }

    private static Answer unpacked(int code, @Nullable String encoding, InputStream body) throws IOException {
        return new Answer(code, "gzip".equals(encoding) ? new GZIPInputStream(body, 1 << 16) : body);
    }
}
