package io.hostplane.local.process;

import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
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
        } catch (SSLHandshakeException | GeneralSecurityException | InvalidPemException e) {
            sockets = null;
            return Optional.of(check.url() + " fails the TLS handshake");
        } catch (IOException e) {
            return Optional.of(check.url() + " does not answer");
        }
    }

    private SSLSocketFactory sockets(Path authorityFile) throws GeneralSecurityException, IOException {
        if (sockets == null) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (X509Certificate authority : Pem.readCertificates(Files.readString(authorityFile))) {
                trusted.setCertificateEntry("ca-" + trusted.size(), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            sockets = context.getSocketFactory();
        }
        return sockets;
    }
}
