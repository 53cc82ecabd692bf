package io.hostplane.pki;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** The client's side of TLS connections. */
public final class Tls {
    private static final char[] NO_PASSWORD = {};

    private Tls() {}

    /** Trusts these CAs and no others, and shows the client certificate if there is one. */
    public static SSLSocketFactory sockets(String authoritiesPem, Optional<Credential> client) {
        return context(Optional.of(authoritiesPem), client).getSocketFactory();
    }

    /** Works like {@link #sockets}, for bulk transfers. It prefers ChaCha20, because AES is slow without the JVM's optimizing compiler. */
    public static SSLSocketFactory cheapSockets(String authoritiesPem, Credential client) {
        return new ChaChaFirst(sockets(authoritiesPem, Optional.of(client)));
    }

    /** Like {@link #sockets}. Without CAs it trusts the system's. */
    public static SSLContext context(Optional<String> authoritiesPem, Optional<Credential> client) {
        try {
            KeyStore own = emptyStore();
            if (client.isPresent()) {
                X509Certificate[] chain = {client.get().certificate()};
                own.setKeyEntry("client", client.get().key().getPrivate(), NO_PASSWORD, chain);
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(own, NO_PASSWORD);

            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    keys.getKeyManagers(),
                    trusting(authoritiesPem.map(Pem::readCertificates).orElse(List.of())),
                    null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Trusts these CAs alone, or the system's if there are none. */
    public static TrustManager[] trusting(List<X509Certificate> authorities) {
        try {
            KeyStore trusted = emptyStore();
            for (X509Certificate authority : authorities) {
                trusted.setCertificateEntry("ca-" + trusted.size(), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(authorities.isEmpty() ? null : trusted);
            return trust.getTrustManagers();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        // JKS is enough, because the store never leaves memory. PKCS12 would spend 10,000 rounds of hashing on each
        // key.
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }
}
