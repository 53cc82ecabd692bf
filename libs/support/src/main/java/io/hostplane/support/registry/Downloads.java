package io.hostplane.support.registry;

import io.hostplane.common.Threads;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.support.network.Destinations;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.io.CloseMode;

/** Fetches files from web servers, with the proxy and the CAs that registries are reached by. */
public final class Downloads implements AutoCloseable {
    private static final int MAX_REDIRECTS = 5;

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("download-timer"));
    private final Connections connections;

    /** For URLs that the administrator gives. */
    public Downloads(ReleaseProperties properties, Supplier<ManagementSettings> management) {
        connections = new Connections(properties, management, Optional.empty(), timer);
    }

    /** For URLs that tenants give. */
    public Downloads(ReleaseProperties properties, Supplier<ManagementSettings> management, Destinations destinations) {
        connections =
                new Connections(properties, management, Optional.of(new AddressGuard(destinations, List::of)), timer);
    }

    /** Takes a file's content. */
    public interface Reader<T> {
        T read(InputStream body) throws IOException;
    }

    /** Why a download failed. The message is our own, and the same for each attempt. */
    public static final class Failure extends Exception {
        Failure(String message) {
            super(message, null, false, false);
        }
    }

    /** The first bytes of a file. A redirect may not leave TLS. */
    public byte[] head(URI url, int maxBytes, Duration timeout) throws Failure {
        return read(url, timeout, body -> body.readNBytes(maxBytes));
    }

    /** Has the reader take a file of any size as it arrives. */
    public <T> T read(URI url, Duration timeout, Reader<T> reader) throws Failure {
        CloseableHttpClient client = connections.newClient();
        Future<?> deadline =
                timer.schedule(() -> client.close(CloseMode.IMMEDIATE), timeout.toMillis(), TimeUnit.MILLISECONDS);
        try {
            return follow(client, url, reader);
        } catch (AddressGuard.Refusal refusal) {
            throw new Failure(AddressGuard.Refusal.WORDS);
        } catch (SSLException e) {
            throw new Failure("TLS fails, perhaps for want of a CA in " + ReleaseProperties.PREFIX + "ca-bundle");
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw new Failure("the server does not answer, perhaps for want of " + ReleaseProperties.PREFIX + "proxy");
        } finally {
            deadline.cancel(false);
            client.close(CloseMode.IMMEDIATE);
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private static <T> T follow(CloseableHttpClient client, URI url, Reader<T> reader) throws IOException, Failure {
        URI target = url;
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            HttpGet request = new HttpGet(target);
            ClassicHttpResponse response = client.executeOpen(null, request, null);
            try (Https.Reply reply = new Https.Reply(request, response, false)) {
                if (reply.status() == 200) {
                    return reader.read(reply.body());
                }
                if (reply.status() / 100 != 3 || reply.headers("Location").isEmpty()) {
                    throw new Failure("the server answers HTTP " + reply.status());
                }
                URI next = target.resolve(reply.headers("Location").get(0));
                if (!Https.isUsable(next) && !target.getScheme().equals(next.getScheme())) {
                    throw new Failure("the server refers to an address that is not HTTPS");
                }
                target = next;
            }
        }
        throw new Failure("the server redirects in circles");
    }
}
