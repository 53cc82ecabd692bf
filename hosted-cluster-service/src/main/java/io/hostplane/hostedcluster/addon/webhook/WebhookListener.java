package io.hostplane.hostedcluster.addon.webhook;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.Checks;
import io.hostplane.common.Threads;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.cache.Informers;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.server.ExpiryGauge;
import io.hostplane.common.server.TlsServer;
import io.hostplane.hostedcluster.fleet.InstallationProperties;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Pki;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.coyote.AbstractProtocol;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Serves the webhooks in every replica, with the latest certificate. */
@Component
final class WebhookListener implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookListener.class);
    private static final int THREADS = 4;
    private static final int MAX_CONNECTIONS = 100;
    private static final int SILENCE_MILLIS = 10_000;

    private final WebhookProperties properties;
    private final KubernetesClient client;
    private final OperatorNamespace operatorNamespace;
    private final Pki pki;
    private final Reviews reviews;
    private final Informers informers = new Informers();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("webhook-certificate"));
    private volatile @Nullable TlsServer server;

    WebhookListener(
            WebhookProperties properties,
            KubernetesClient client,
            OperatorNamespace operatorNamespace,
            Pki pki,
            Reviews reviews,
            InstallationProperties installation,
            MeterRegistry meters) {
        Checks.require(
                !properties.isOn()
                        || installation.podName().isEmpty()
                        || !properties.service().isEmpty()
                        || !properties.bindAddress().isLoopbackAddress(),
                "hostplane.webhooks.service is not set, and no API server reaches a pod's loopback. Use the chart's webhooks.enabled, or set it and hostplane.webhooks.bind-address.");
        this.properties = properties;
        this.client = client;
        this.operatorNamespace = operatorNamespace;
        this.pki = pki;
        this.reviews = reviews;
        if (properties.isOn()) {
            ExpiryGauge.register(
                    meters, "webhooks", () -> Optional.ofNullable(server).map(TlsServer::certificate));
        }
    }

    @Override
    public boolean isAutoStartup() {
        return properties.isOn();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // show throws nothing, and stop ends it.
    public void start() {
        Optional<GivenCertificate> given = GivenCertificate.of(properties);
        TomcatServletWebServerFactory factory = new TomcatServletWebServerFactory(properties.port());
        factory.setAddress(properties.bindAddress());
        factory.addProtocolHandlerCustomizers((AbstractProtocol<?> protocol) -> {
            protocol.setMinSpareThreads(1);
            protocol.setMaxThreads(THREADS);
            protocol.setMaxConnections(MAX_CONNECTIONS);
            protocol.setConnectionTimeout(SILENCE_MILLIS);
        });
        TlsServer started = new TlsServer(
                factory,
                new ReviewServlet(reviews),
                given.map(GivenCertificate::credential).orElseGet(() -> pki.newAuthority("no certificate yet")));
        server = started;
        given.ifPresentOrElse(
                files -> timer.scheduleWithFixedDelay(
                        () -> show(started, files::credential),
                        0,
                        GivenCertificate.INTERVAL.toSeconds(),
                        TimeUnit.SECONDS),
                () -> {
                    informers.add(
                            client.secrets()
                                    .inNamespace(operatorNamespace.namespace())
                                    .withName(OwnCertificates.SERVING),
                            secret -> show(started, () -> Secrets.credential(secret)));
                    informers.start();
                });
    }

    @Override
    public void stop() {
        timer.shutdownNow();
        informers.stop();
        Optional.ofNullable(server).ifPresent(TlsServer::close);
        server = null;
    }

    @Override
    public boolean isRunning() {
        return server != null;
    }

    /** The listener starts before the controllers, because one of them registers it with the API server. */
    @Override
    public int getPhase() {
        return DEFAULT_PHASE - 1;
    }

    private static void show(TlsServer server, Supplier<Credential> credential) {
        try {
            server.show(credential.get());
        } catch (RuntimeException e) {
            LOG.warn("The webhooks keep their last certificate: {}", e.getMessage());
        }
    }
}
