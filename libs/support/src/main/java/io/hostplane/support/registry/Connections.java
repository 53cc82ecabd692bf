package io.hostplane.support.registry;

import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.Egress;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.common.status.Problem;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.io.HttpClientConnectionManager;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives each look-up an HTTP client of its own, so that clusters share no connection, and closing it ends the look-up
 * wherever that stands. The JDK's client would not do: it cannot time out a silent body, nor log in to a proxy by default.
 */
final class Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);
    private static final int MAX_HEADERS = 100;
    private static final int MAX_HEADER_LENGTH = 16 << 10;

    interface Work<T> {
        T in(Repository repository) throws IOException;
    }

    private final ReleaseProperties properties;
    private final ScheduledExecutorService timer;
    private final Egress egress;
    private final Optional<AddressGuard> guard;

    Connections(
            ReleaseProperties properties,
            Supplier<ManagementSettings> management,
            Optional<AddressGuard> guard,
            ScheduledExecutorService timer) {
        this.guard = guard;
        this.properties = properties;
        this.timer = timer;
        this.egress = new Egress(properties, management);
    }

    /** Throws a {@link LookupFailure} for whatever the network does. */
    <T> T with(ImageSource source, Work<T> work) {
        CloseableHttpClient client = newClient();
        AtomicBoolean late = new AtomicBoolean();
        Future<?> deadline = timer.schedule(
                () -> {
                    late.set(true);
                    client.close(CloseMode.IMMEDIATE);
                },
                properties.timeout().toMillis(),
                TimeUnit.MILLISECONDS);
        try {
            return work.in(new Repository(new Https(client), source, properties.maxFileSize()));
        } catch (AddressGuard.Refusal refusal) {
            throw LookupFailure.unavailable(AddressGuard.Refusal.WORDS + ".");
        } catch (Problem networkUnknown) {
            throw LookupFailure.unavailable(networkUnknown.message());
        } catch (IOException | RuntimeException e) {
            if (late.get()) {
                throw LookupFailure.unavailable("the registry took longer than " + ReleaseProperties.PREFIX
                        + "timeout. Use a nearer mirror, or raise that limit.");
            }
            if (e instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            LOG.debug("No answer for {}: {}", source.name(), e.toString());
            throw LookupFailure.unavailable(explain(e));
        } finally {
            deadline.cancel(false);
            client.close(CloseMode.IMMEDIATE);
        }
    }

    /** An outage causes varying errors. They all get the same message, so that the condition does not keep changing. */
    private static String explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
                return "the registry's certificate is not trusted. Check its names and dates, and add a private CA to "
                        + ReleaseProperties.PREFIX + "ca-bundle.";
            }
        }
        return "the registry does not answer. Check its name, that it serves HTTPS, and that the service can reach it,"
                + " if need be through " + ReleaseProperties.PREFIX + "proxy.";
    }

    CloseableHttpClient newClient() {
        return HttpClientBuilder.create()
                .setRoutePlanner(guard.map(it -> it.around(egress.routes())).orElseGet(egress::routes))
                .setDefaultCredentialsProvider(egress.proxyLogins())
                .setConnectionManager(newConnectionManager())
                .setUserAgent("hostplane")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableContentCompression()
                .disableCookieManagement()
                .build();
    }

    private HttpClientConnectionManager newConnectionManager() {
        Timeout idle = Timeout.of(properties.idleTimeout());
        return PoolingHttpClientConnectionManagerBuilder.create()
                .setDnsResolver(
                        guard.map(it -> it.resolver(egress::isOwnProxy)).orElse(SystemDefaultDnsResolver.INSTANCE))
                .setTlsSocketStrategy(egress.tls())
                .setDefaultTlsConfig(
                        TlsConfig.custom().setHandshakeTimeout(idle).build())
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(idle)
                        .setSocketTimeout(idle)
                        .build())
                .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                        // The client refuses a value that equals a maximum, and counts a line's CR.
                        .http1Config(Http1Config.custom()
                                .setMaxHeaderCount(MAX_HEADERS + 1)
                                .setMaxLineLength(MAX_HEADER_LENGTH + 2)
                                .build())
                        .build())
                .build();
    }
}
