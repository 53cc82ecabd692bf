package io.hostplane.local.process;

import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Probes one {@link HealthCheck}. This class is not thread-safe. */
public final class Prober {
    private static final int TIMEOUT_MILLIS = 3000;
    private static final int LONGEST_ANSWER = 8192;

    static {
        // A TLS handshake costs ten times what a probe does, and by default the JDK keeps a connection for only 5 s.
        System.getProperties().putIfAbsent("http.keepAlive.time.server", "30");
    }

    private final HealthCheck check;
    private @Nullable SSLSocketFactory sockets;

    public Prober(HealthCheck check) {
        this.check = check;
    }

    /** Returns why the process is not ready. The text stays the same as long as the cause does. */
    public Optional<String> failure() {
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create(check.url()).toURL().openConnection(Proxy.NO_PROXY);
            if (connection instanceof HttpsURLConnection https && check.authorityFile() != null) {
                https.setSSLSocketFactory(sockets(Path.of(check.authorityFile())));
            }
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            boolean keep = false;
            try {
                int code = connection.getResponseCode();
                if (code != HttpURLConnection.HTTP_OK) {
                    return Optional.of(check.url() + " answers " + code);
                }
                try (InputStream body = connection.getInputStream()) {
                    keep = body.readNBytes(LONGEST_ANSWER).length < LONGEST_ANSWER;
                }
                return Optional.empty();
            } finally {
                if (!keep) {
                    connection.disconnect();
                }
            }
        } catch (SSLHandshakeException | InvalidPemException e) {
            sockets = null;
            return Optional.of(check.url() + " fails the TLS handshake");
        } catch (IOException e) {
            return Optional.of(check.url() + " does not answer");
        }
    }

    private SSLSocketFactory sockets(Path authorityFile) throws IOException {
        if (sockets == null) {
            sockets = Tls.sockets(Files.readString(authorityFile), Optional.empty());
        }
        return sockets;
    }
}
