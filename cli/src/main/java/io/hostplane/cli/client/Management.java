package io.hostplane.cli.client;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.hostplane.api.Names;
import io.hostplane.api.fleet.ApiReader;
import io.hostplane.api.fleet.Evidence;
import io.hostplane.api.fleet.Explanation;
import io.hostplane.api.fleet.Seen;
import io.hostplane.api.value.Host;
import io.hostplane.local.LocalException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.Locale;
import java.util.concurrent.CompletionException;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The management cluster, as the caller may see it. */
public final class Management implements ApiReader, AutoCloseable {
    public static final ObjectMapper JSON = new ObjectMapper();

    /** Of a namespaced object. */
    public record Name(String namespace, String name) {
        @Override
        public String toString() {
            return namespace + "/" + name;
        }
    }

    private final KubernetesClient client;
    private final String namespace;
    private final String home;

    Management(Config config, String namespace, String home) {
        this.client = new KubernetesClientBuilder().withConfig(config).build();
        this.namespace = namespace;
        this.home = home;
    }

    public KubernetesClient client() {
        return client;
    }

    /** The one that the options name. */
    public String namespace() {
        return namespace;
    }

    /** The services' namespace. */
    public String home() {
        return home;
    }

    public boolean isOnLoopback() {
        return Host.parse(client.getMasterUrl().getHost())
                .filter(Host::isLoopback)
                .isPresent();
    }

    /** Reads NAME or NAMESPACE/NAME. */
    public Name name(String text) {
        String[] parts = text.split("/", 2);
        return parts.length == 2 ? new Name(valid(parts[0]), valid(parts[1])) : new Name(namespace, valid(parts[0]));
    }

    /** Throws a {@link LocalException} if there is none. */
    public Seen cluster(Name name) {
        Seen cluster = one(HYPERSHIFT, name.namespace, "hostedclusters", name.name);
        if (!cluster.exists()) {
            throw new LocalException(
                    "There is no HostedCluster %s. 'hostplane status -A' lists them, and -n names the namespace."
                            .formatted(name));
        }
        return cluster;
    }

    public Explanation explain(Seen cluster) {
        return Explanation.of(Evidence.gather(this, cluster, home, Instant.now()));
    }

    /** Compressed, and without the managed fields, which are half of a fleet's list. */
    @Override
    public JsonNode get(String path) {
        HttpRequest request = client.getHttpClient()
                .newHttpRequestBuilder()
                .uri(client.getMasterUrl().toString().replaceFirst("/$", "") + path)
                .header("Accept", "application/json")
                .header("Accept-Encoding", "gzip")
                .build();
        try {
            HttpResponse<byte[]> response =
                    client.getHttpClient().sendAsync(request, byte[].class).join();
            if (response.code() == HttpURLConnection.HTTP_NOT_FOUND) {
                return MissingNode.getInstance();
            }
            InputStream body = new ByteArrayInputStream(response.body());
            try (JsonParser parser = new WithoutManagedFields(JSON.createParser(
                    "gzip".equals(response.header("Content-Encoding")) ? new GZIPInputStream(body, 1 << 16) : body))) {
                if (response.isSuccessful()) {
                    return JSON.readTree(parser);
                }
            }
            throw refusal(response);
        } catch (IOException | CompletionException e) {
            throw new LocalException(
                    "The management cluster at %s gives no answer (%s). Is it up, and the kubeconfig the right one?"
                            .formatted(client.getMasterUrl(), requireNonNullElse(e.getCause(), e)),
                    e);
        }
    }

    @Override
    public void close() {
        client.close();
    }

    static String valid(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (!Names.isName(name)) {
            throw new LocalException("'%s' is no name. Use letters, digits, dashes and dots.".formatted(text));
        }
        return name;
    }

    private KubernetesClientException refusal(HttpResponse<byte[]> response) {
        String message;
        try {
            message = JSON.readTree(response.body()).path("message").asText();
        } catch (IOException e) {
            message = "HTTP " + response.code();
        }
        return new KubernetesClientException(
                response.code() == HttpURLConnection.HTTP_UNAUTHORIZED
                        ? "The management cluster does not accept these credentials."
                        : message,
                response.code(),
                null);
    }

    private static final class WithoutManagedFields extends JsonParserDelegate {
        WithoutManagedFields(JsonParser parser) {
            super(parser);
        }

        @Override
        public @Nullable JsonToken nextToken() throws IOException {
            JsonToken token = super.nextToken();
            if (token == JsonToken.FIELD_NAME && currentName().equals("managedFields")) {
                super.nextToken();
                skipChildren();
                return super.nextToken();
            }
            return token;
        }
    }
}
