package io.hostplane.client.kubeconfig;

import io.hostplane.client.kubeconfig.Credentials.Certificate;
import io.hostplane.pki.Tls;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** The TLS settings of a kubeconfig's cluster and user. */
final class ClientTls {
    private ClientTls() {}

    /** Creates a context that asks the supplier for the client certificate at each handshake. */
    static SSLContext context(Server server, Supplier<Optional<Certificate>> certificate) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    new KeyManager[] {new Keys(certificate)},
                    server.isVerified() ? Tls.trusting(server.authorities()) : new TrustManager[] {new Unverified()},
                    null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Presents the certificate whichever issuers the server names, as kubectl does. The JDK's key manager would connect without it. */
    private static final class Keys extends X509ExtendedKeyManager {
        private final Supplier<Optional<Certificate>> certificate;

        Keys(Supplier<Optional<Certificate>> certificate) {
            this.certificate = certificate;
        }

        @Override
        public @Nullable String chooseClientAlias(String[] types, Principal[] issuers, @Nullable Socket socket) {
            return certificate
                    .get()
                    .map(it -> it.key().getAlgorithm())
                    .filter(Arrays.asList(types)::contains)
                    .orElse(null);
        }

        @Override
        public @Nullable String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
            return chooseClientAlias(types, issuers, null);
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return certificate.get().orElseThrow().chain().toArray(X509Certificate[]::new);
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            return certificate.get().orElseThrow().key();
        }

        @Override
        public String[] getClientAliases(String type, Principal[] issuers) {
            return new String[0];
        }

        @Override
        public String[] getServerAliases(String type, Principal[] issuers) {
            return new String[0];
        }

        @Override
        public @Nullable String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
            return null;
        }
    }

    /** Implements {@code insecure-skip-tls-verify}. Only an extended trust manager also turns off host name verification. */
    private static final class Unverified extends X509ExtendedTrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
