package io.hostplane.ignition.server;

import io.hostplane.common.server.TlsServer;
import io.hostplane.ignition.IgnitionProperties;
import io.hostplane.ignition.endpoint.FleetKeys;
import io.hostplane.pki.Pki;
import org.apache.catalina.connector.Connector;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** The HTTPS server from which workers fetch their payloads. */
@Component
final class Listener implements SmartLifecycle {

    private static final int MAX_HEADER_BYTES = 8192;
    private static final int MAX_HEADERS = 50;

    /** Connections beyond the limit wait in the kernel, where they cost no heap. */
    private static final int BACKLOG = 4096;

    /** There are few threads, since handshakes are CPU-bound and many at once would starve the renewal of the Lease. */
    private static final int THREADS = 16;

    private static final int IDLE_THREAD_MILLIS = 10_000;

    private final IgnitionProperties properties;
    private final FleetKeys keys;
    private final Pki pki;
    private final Fetches fetches;

    // Guarded by this.
    private @Nullable TlsServer server;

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

        TomcatServletWebServerFactory factory = new TomcatServletWebServerFactory(properties.port());
        factory.setAddress(properties.bindAddress());
        factory.setProtocol(TimeLimitedProtocol.class.getName());
        factory.addConnectorCustomizers(this::limit);
        server = new TlsServer(factory, new PayloadServlet(fetches), pki.newAuthority("no certificate yet"));
        showLatestCertificate();
    }

    @Override
    public synchronized void stop() {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    @Override
    public synchronized boolean isRunning() {
        return server != null;
    }

    /** New connections get the latest certificate. If its Secret is deleted or damaged, the previous one stays in use. */
    private synchronized void showLatestCertificate() {
        if (server != null) {
            keys.serving().ifPresent(server::show);
        }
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
}
