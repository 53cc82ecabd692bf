package io.hostplane.common.client;

import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.security.GeneralSecurityException;
import java.util.Comparator;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;

/**
 * Offers ChaCha20 before AES. The services run without the JVM's optimizing compiler, which alone uses the processor's
 * AES instructions; without them AES-GCM takes over four times as long. An API server follows its client's preference.
 */
final class ChaChaHttpClientFactory extends JdkHttpClientFactory {
    @Override
    protected void additionalConfig(java.net.http.HttpClient.Builder builder) {
        SSLParameters parameters = defaults();
        parameters.setCipherSuites(Stream.of(parameters.getCipherSuites())
                .sorted(Comparator.comparing(suite -> !suite.contains("CHACHA20")))
                .toArray(String[]::new));
        builder.sslParameters(parameters);
    }

    private static SSLParameters defaults() {
        try {
            // Without a trust manager, the context would load the system's CAs.
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[0], null);
            return context.getDefaultSSLParameters();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
