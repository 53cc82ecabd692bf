package io.hostplane.controlplane.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Reasons;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.remote.Transport;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Tls;
import io.hostplane.text.BoundedTrees;
import io.hostplane.text.KubernetesJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes the few requests that probe a guest. There is one for every guest, so it avoids {@link Transport}, whose HTTP client
 * keeps a thread. A guest is untrusted, so the size and the duration of each answer are limited.
 */
public final class GuestApi {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;
    private static final ObjectMapper ANSWERS = BoundedTrees.json().build();
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final Duration SESSION_TIMEOUT = Duration.ofSeconds(20);
    private static final String USER_AGENT = "hostplane-control-plane-service";
    private static final int MAX_ANSWER_BYTES = 64 * 1024;

    private record Answer(int code, String body) {}

    private final Access access;
    private final SSLSocketFactory sockets;

    /** The access must have a CA and a client certificate. */
    public GuestApi(Access access) {
        this.access = access;
        this.sockets = Tls.sockets(
                access.authority().orElseThrow(),
                Optional.of(Credential.read(
                        access.certificate().orElseThrow(), access.key().orElseThrow())));
    }

    /** Runs blocking work, such as listing, with a full client that is closed afterwards. The fence runs before each write. */
    public static <T> T inSession(Access access, Runnable fence, Function<RemoteApi, T> work) {
        try (Transport transport =
                new Transport(access, HttpClient.Version.HTTP_1_1, USER_AGENT, SESSION_TIMEOUT, fence)) {
            return work.apply(new RemoteApi(transport, silence -> {}));
        } catch (Unreachable e) {
            throw e.problem();
        }
    }

    public Access access() {
        return access;
    }

    public void requireReady() {
        requireSuccess("/readyz", send("GET", "/readyz", null));
    }

    public JsonNode get(String path) {
        return json(path, send("GET", path, null));
    }

    /** Returns the guest's answer. */
    public JsonNode create(HasMetadata object) {
        return json(collection(object), send("POST", collection(object), JSON.convertValue(object, ObjectNode.class)));
    }

    /** Creates or replaces the object, unless the guest has it with the same labels and content. */
    public void apply(HasMetadata desired, Runnable beforeWriting) {
        String collection = collection(desired);
        String path = collection + "/" + desired.getMetadata().getName();
        ObjectNode wanted = JSON.convertValue(desired, ObjectNode.class);
        Answer live = send("GET", path, null);
        if (live.code() == HttpURLConnection.HTTP_NOT_FOUND) {
            beforeWriting.run();
            requireSuccess(collection, send("POST", collection, wanted));
            return;
        }
        requireSuccess(path, live);
        ObjectNode seen = JSON.unmarshal(live.body(), ObjectNode.class);
        ObjectNode metadata = seen.withObject("/metadata").deepCopy();
        desired.getMetadata().getLabels().forEach(metadata.withObject("/labels")::put);
        if (!wanted.set("metadata", metadata).equals(seen)) {
            beforeWriting.run();
            requireSuccess(path, send("PUT", path, wanted));
        }
    }

    private static String collection(HasMetadata object) {
        String namespace = object.getMetadata().getNamespace();
        return "%s/%s/%s%s"
                .formatted(
                        object.getApiVersion().contains("/") ? "/apis" : "/api",
                        object.getApiVersion(),
                        namespace == null ? "" : "namespaces/" + namespace + "/",
                        object.getPlural());
    }

    private JsonNode json(String path, Answer answer) {
        requireSuccess(path, answer);
        try {
            return ANSWERS.readTree(answer.body());
        } catch (JsonProcessingException e) {
            throw failure(path, "answers with no JSON");
        }
    }

    private Answer send(String method, String path, @Nullable JsonNode body) {
        try {
            HttpsURLConnection connection = (HttpsURLConnection)
                    URI.create(access.server() + path).toURL().openConnection(Proxy.NO_PROXY);
            connection.setSSLSocketFactory(sockets);
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout((int) TIMEOUT.toMillis());
            connection.setReadTimeout((int) TIMEOUT.toMillis());
            connection.setRequestMethod(method);
            connection.setRequestProperty("User-Agent", USER_AGENT);
            connection.setRequestProperty("Accept", "application/json, */*");
            if (body != null) {
                connection.setRequestProperty("Content-Type", "application/json");
                connection.setDoOutput(true);
                try (OutputStream request = connection.getOutputStream()) {
                    request.write(body.toString().getBytes(UTF_8));
                }
            }
            return answer(connection);
        } catch (SSLHandshakeException e) {
            throw failure(path, "fails the TLS handshake");
        } catch (IOException e) {
            throw failure(path, "does not answer");
        }
    }

    private static Answer answer(HttpsURLConnection connection) throws IOException {
        int code = connection.getResponseCode();
        if (code >= HttpURLConnection.HTTP_MULT_CHOICE) {
            // The next connection may reach another replica.
            connection.disconnect();
            return new Answer(code, "");
        }
        try (InputStream response = connection.getInputStream()) {
            return new Answer(code, readBody(response, connection::disconnect));
        }
    }

    /** Hangs up on an answer that is too long or too slow, since closing the stream would read on. */
    static String readBody(InputStream response, Runnable hangUp) throws IOException {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        byte[] chunk = new byte[4096];
        for (int length = response.read(chunk); length >= 0; length = response.read(chunk)) {
            body.write(chunk, 0, length);
            if (body.size() > MAX_ANSWER_BYTES || System.nanoTime() - deadline > 0) {
                hangUp.run();
                throw new IOException("Too long an answer");
            }
        }
        return body.toString(UTF_8);
    }

    private void requireSuccess(String path, Answer answer) {
        if (answer.code() >= HttpURLConnection.HTTP_MULT_CHOICE) {
            throw failure(path, "answers " + answer.code());
        }
    }

    private Problem failure(String path, String what) {
        return new Problem(
                Reasons.COMPONENT_FAILING,
                "%s is ready, but %s%s %s.".formatted(Component.API_SERVER, access.server(), path, what));
    }
}
