package io.hostplane.client.kubeconfig;

import static java.util.Objects.requireNonNullElseGet;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** The response to a GET, with its body decompressed. */
public record Answer(int code, InputStream body) {
    /** Sends a GET without fabric8's client, which takes longer to start and close than a fleet takes to list. */
    static Answer of(SSLSocketFactory sockets, String url, List<Map.Entry<String, String>> headers) throws IOException {
        HttpsURLConnection connection =
                (HttpsURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        connection.setSSLSocketFactory(sockets);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(Dialer.TIMEOUT_MILLIS);
        connection.setReadTimeout(Transport.REQUEST_TIMEOUT_MILLIS);
        headers.forEach(header -> connection.addRequestProperty(header.getKey(), header.getValue()));
        int code = connection.getResponseCode();
        InputStream body = code < HttpURLConnection.HTTP_BAD_REQUEST
                ? connection.getInputStream()
                : requireNonNullElseGet(connection.getErrorStream(), InputStream::nullInputStream);
        return unpacked(code, connection.getContentEncoding(), body);
    }

    static Answer of(HttpClient client, String url, List<Map.Entry<String, String>> headers) throws IOException {
        var request = client.newHttpRequestBuilder().uri(url);
        headers.forEach(header -> request.header(header.getKey(), header.getValue()));
        HttpResponse<byte[]> response =
                client.sendAsync(request.build(), byte[].class).join();
        return unpacked(
                response.code(), response.header("Content-Encoding"), new ByteArrayInputStream(response.body()));
    }

    private static Answer unpacked(int code, @Nullable String encoding, InputStream body) throws IOException {
        return new Answer(code, "gzip".equals(encoding) ? new GZIPInputStream(body, 1 << 16) : body);
    }
}
