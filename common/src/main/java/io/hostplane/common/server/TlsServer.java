package io.hostplane.common.server;

import io.hostplane.pki.Credential;
import jakarta.servlet.Servlet;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundleKey;
import org.springframework.boot.ssl.SslOptions;
import org.springframework.boot.ssl.pem.PemSslStore;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.WebServer;

/**
 * An HTTPS server in a separate Tomcat, so that it shares no path and no thread with the actuator. Its certificate can
 * change while it runs.
 */
public final class TlsServer implements AutoCloseable {
    private static final String BUNDLE = "listener";
    private static final SslOptions TLS = SslOptions.of(
            Set.of(
                    "TLS_AES_128_GCM_SHA256",
                    "TLS_AES_256_GCM_SHA384",
                    "TLS_CHACHA20_POLY1305_SHA256",
                    "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
                    "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
                    "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
                    "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
                    "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
                    "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"),
            Set.of("TLSv1.2", "TLSv1.3"));

    private final DefaultSslBundleRegistry bundles = new DefaultSslBundleRegistry();
    private final WebServer server;

    // This field is guarded by this object's lock.
    private X509Certificate shown;

    /** Starts at once, so that a port that is taken stops the service's start. */
    public TlsServer(TomcatServletWebServerFactory factory, Servlet servlet, Credential first) {
        shown = first.certificate();
        bundles.registerBundle(BUNDLE, bundle(first));
        factory.setSsl(Ssl.forBundle(BUNDLE));
        factory.setSslBundles(bundles);
        factory.addContextCustomizers(context -> silenceErrors((StandardHost) context.getParent()));
        server = factory.getWebServer(
                context -> context.addServlet("all", servlet).addMapping("/*"));
        server.start();
    }

    /** The certificate that new connections get. */
    public synchronized X509Certificate certificate() {
        return shown;
    }

    /** Presents this certificate to new connections. */
    public synchronized void show(Credential credential) {
        if (!credential.certificate().equals(shown)) {
            bundles.updateBundle(BUNDLE, bundle(credential));
            shown = credential.certificate();
        }
    }

    @Override
    public void close() {
        server.stop();
        server.destroy();
    }

    /**
     * Empties the error page of requests that Tomcat refuses itself, because that page would name its version and the
     * fault.
     */
    private static void silenceErrors(StandardHost host) {
        host.setErrorReportValveClass("");
        host.getPipeline().addValve(new ErrorReportValve() {
            @Override
            protected void report(Request request, Response response, @Nullable Throwable failure) {
                // A refusal consists of its status code alone.
            }
        });
    }

    private static SslBundle bundle(Credential credential) {
        List<X509Certificate> chain = Stream.concat(Stream.of(credential.certificate()), credential.bundle().stream())
                .distinct()
                .toList();
        return SslBundle.of(
                new PemSslStoreBundle(PemSslStore.of(chain, credential.key().getPrivate()), null),
                SslBundleKey.NONE,
                TLS);
    }
}
