package io.hostplane.local.process;

import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Tls;
import java.io.IOException;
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

/** Asks one {@link HealthCheck}. Not for several threads. */
public final class Prober {
    private static final int TIMEOUT_MILLIS = 3000;

    private final HealthCheck check;
    private @Nullable SSLSocketFactory sockets;

    public Prober(HealthCheck check) {
        this.check = check;
    }

    /** Why the process is not ready, in words that stay the same while the cause does. */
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
            try {
                int code = connection.getResponseCode();
                return code == HttpURLConnection.HTTP_OK
                        ? Optional.empty()
                        : Optional.of(check.url() + " answers " + code);
            } finally {
                connection.disconnect();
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
