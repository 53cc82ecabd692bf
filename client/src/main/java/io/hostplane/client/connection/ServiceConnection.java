package io.hostplane.client.connection;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.LocalPortForward;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.client.Causes;
import io.hostplane.client.ClientException;
import io.hostplane.client.Pause;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.client.fleet.Unstructured;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;

/**
 * A connection to the actuator of a service's leader, which the service's Lease names. A pod is reached by port-forwarding, because the
 * API server's proxy would drop the caller's token. The token is sent only to this machine's loopback address.
 */
public final class ServiceConnection implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final Duration RETRY_INTERVAL = Duration.ofMillis(250);
    private static final int TOO_MANY_REQUESTS = 429;
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    private final String service;
    private final CallerToken token;
    private final String url;
    private final Optional<LocalPortForward> forward;

    private ServiceConnection(String service, CallerToken token, String url, Optional<LocalPortForward> forward) {
        this.service = service;
        this.token = token;
        this.url = url;
        this.forward = forward;
    }

    /** Returns empty if nothing holds the service's Lease, which means that the service is down or switched off. */
    public static Optional<ServiceConnection> find(Management management, String service) {
        Unstructured lease = management.lease(management.home(), service);
        if (!ClusterSnapshot.isHeld(lease, Instant.now())) {
            return Optional.empty();
        }
        Matcher actuator = java.util.regex.Pattern.compile("http://127\\.0\\.0\\.1:([1-9]\\d{0,4})((/[-\\w]+)*)")
                .matcher(lease.annotation(Metadata.ACTUATOR).orElse(""));
        String pod = lease.annotation(Metadata.POD).orElse("");

        if (!actuator.matches() || (pod.isEmpty() ? !management.isOnLoopback() : !Names.isName(pod))) {
            throw new ClientException(
                    "Lease %s names no pod, and no address that can be reached from here. Upgrade %s, or run this on its machine."
                            .formatted(lease.key(), service));
        }
        CallerToken token = CallerToken.of(management);
        Optional<LocalPortForward> forward = Optional.of(pod)
                .filter(name -> !name.isEmpty())
                .map(name -> management
                        .client()
                        .pods()
                        .inNamespace(management.home())
                        .withName(name)
                        .portForward(Integer.parseInt(actuator.group(1)), InetAddress.getLoopbackAddress(), 0));
        return Optional.of(new ServiceConnection(
                service,
                token,
                forward.map(it -> "http://localhost:" + it.getLocalPort() + actuator.group(2))
                        .orElse(actuator.group()),
                forward));
    }

    public static ServiceConnection require(Management management, String service) {
        return find(management, service)
                .orElseThrow(() -> new ClientException(
                        "%2$s is not running: nothing holds Lease %1$s/hostplane-%2$s. If Hostplane is installed in another namespace, name it with --hostplane-namespace."
                                .formatted(management.home(), service)));
    }

    public JsonNode get(String path) {
        return ask(request(path).build());
    }

    public JsonNode post(String path, JsonNode body) {
        return ask(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                .build());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path))
                .header("Authorization", "Bearer " + token.value())
                .timeout(TIMEOUT);
    }

    /** Sends the request, and repeats it while the service is busy or answers that the result is pending. */
    private JsonNode ask(HttpRequest request) {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        try {
            while (System.nanoTime() - deadline < 0) {
                HttpResponse<String> response = HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                        .join();
                JsonNode answer = Management.JSON.readTree(response.body());
                if (response.statusCode() == HttpURLConnection.HTTP_OK
                        && !answer.path("pending").asBoolean()) {
                    return answer;
                }
                if (!Set.of(HttpURLConnection.HTTP_OK, TOO_MANY_REQUESTS).contains(response.statusCode())) {
                    throw new ClientException("%s answers %d: %s"
                            .formatted(
                                    service,
                                    response.statusCode(),
                                    answer.path("message").asText("See its log.")));
                }
                Pause.of(RETRY_INTERVAL);
            }
        } catch (IOException | CompletionException e) {
            throw new ClientException(
                    "%s gives no answer (%s).%s"
                            .formatted(
                                    service,
                                    Causes.of(e),
                                    forward.isPresent()
                                            ? " It takes the right to get its pod, and to get and create pods/portforward."
                                            : ""),
                    e);
        }
        throw new ClientException("%s is still busy, or still reading the release. Try again.".formatted(service));
    }

    @Override
    public void close() {
        try (token) {
            if (forward.isPresent()) {
                forward.get().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
