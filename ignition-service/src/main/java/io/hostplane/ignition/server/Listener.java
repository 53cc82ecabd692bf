package io.hostplane.ignition.server;

import io.hostplane.ignition.IgnitionProperties;
import io.hostplane.ignition.endpoint.FleetKeys;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Pki;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Set;
import org.apache.catalina.connector.Connector;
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
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** A Tomcat of its own, so that no path and no thread is shared with the actuator. */
@Component
final class Listener implements SmartLifecycle {
    private static final String BUNDLE = "ignition";
    private static final int MAX_HEADER_BYTES = 8192;
    private static final int MAX_HEADERS = 50;

    /** Connections beyond the limit wait in the kernel, where they cost no heap. */
    private static final int BACKLOG = 4096;

    /** Few, since handshakes are all computing, and a crowd of them would starve the renewal of the Lease. */
    private static final int THREADS = 16;

    private static final int IDLE_THREAD_MILLIS = 10_000;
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

    private final IgnitionProperties properties;
    private final FleetKeys keys;
    private final Pki pki;
    private final Fetches fetches;
    private final DefaultSslBundleRegistry bundles = new DefaultSslBundleRegistry();

    // Guarded by this.
    private @Nullable WebServer server;
    private @Nullable X509Certificate shown;

    Listener(IgnitionProperties properties, FleetKeys keys, Pki pki, Fetches fetches) {
        this.properties = properties;
        this.keys = keys;
        this.pki = pki;
        this.fetches = fetches;
        keys.changes().subscribe(secret -> showLatestCertificate());
    }

    /** Binds before there is a certificate, so that a port that is taken stops the start. Ignition retries until it trusts one. */
    @Override
    public synchronized void start() {
        if (properties.published().isEmpty()) {
            return;
        }
        bundles.registerBundle(BUNDLE, bundle(pki.newAuthority("no certificate yet")));
        TomcatServletWebServerFactory factory = new TomcatServletWebServerFactory(properties.port());
        factory.setAddress(properties.bindAddress());
        factory.setProtocol(TimeLimitedProtocol.class.getName());
        factory.setSsl(Ssl.forBundle(BUNDLE));
        factory.setSslBundles(bundles);
        factory.addConnectorCustomizers(this::limit);
        factory.addContextCustomizers(context -> silenceErrors((StandardHost) context.getParent()));
        WebServer created = factory.getWebServer(context ->
                context.addServlet("payloads", new PayloadServlet(fetches)).addMapping("/*"));
        server = created;
        created.start();
        showLatestCertificate();
    }

    @Override
    public synchronized void stop() {
        if (server != null) {
            server.stop();
            server.destroy();
            server = null;
        }
    }

    @Override
    public synchronized boolean isRunning() {
        return server != null;
    }

    /** New connections get it. One that is deleted or damaged leaves the last in place. */
    private synchronized void showLatestCertificate() {
        keys.serving()
                .filter(latest -> isRunning() && !latest.certificate().equals(shown))
                .ifPresent(latest -> {
                    bundles.updateBundle(BUNDLE, bundle(latest));
                    shown = latest.certificate();
                });
    }

    private void limit(Connector connector) {
        TimeLimitedProtocol protocol = (TimeLimitedProtocol) connector.getProtocolHandler();
        protocol.limitConnectionsTo(properties.connectionTimeLimit());
        protocol.setMaxKeepAliveRequests(1);
        protocol.setMaxHttpRequestHeaderSize(MAX_HEADER_BYTES);
        protocol.setMaxHeaderCount(MAX_HEADERS);
        protocol.setMaxSwallowSize(0);
        protocol.setAcceptCount(BACKLOG);
        protocol.setMaxConnections(properties.maxConnections());
        protocol.setMaxThreads(THREADS);
        // No request has a body, so no thread waits for one.
        protocol.setDisableUploadTimeout(false);
        protocol.setConnectionUploadTimeout(1);
        protocol.setMinSpareThreads(1);
        connector.setProperty("threadsMaxIdleTime", Integer.toString(IDLE_THREAD_MILLIS));
    }

    /** For requests that Tomcat refuses itself, whose page would name its version and the fault. */
    private static void silenceErrors(StandardHost host) {
        host.setErrorReportValveClass("");
        host.getPipeline().addValve(new ErrorReportValve() {
            @Override
            protected void report(Request request, Response response, @Nullable Throwable failure) {
                // The status is all that a refusal says.
            }
        });
    }

    private static SslBundle bundle(Credential credential) {
        return SslBundle.of(
                new PemSslStoreBundle(
                        PemSslStore.of(
                                List.of(credential.certificate()),
                                credential.key().getPrivate()),
                        null),
                SslBundleKey.NONE,
                TLS);
    }
}
