package io.hostplane.client.connection;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.client.Causes;
import io.hostplane.client.ClientException;
import io.hostplane.client.Pause;
import io.hostplane.client.Progress;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.client.fleet.Explanation;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.client.kubeconfig.Answer;
import io.hostplane.client.kubeconfig.Transport;
import io.hostplane.text.PlainText;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection to the management cluster, with the caller's rights. */
public final class Management implements ApiReader, AutoCloseable {
    public static final ObjectMapper JSON = new ObjectMapper();

    private static final int TOO_MANY_REQUESTS = 429;
    private static final int RETRIES_WHEN_BUSY = 20;
    private static final Duration PAUSE_WHEN_BUSY = Duration.ofMillis(500);

    /** The name of a namespaced object. */
    public record Name(String namespace, String name) {
        @Override
        public String toString() {
            return namespace + "/" + name;
        }
    }

    private final Transport transport;
    private final String namespace;
    private final String home;
    private final Progress progress;

    Management(Transport transport, String namespace, String home, Progress progress) {
        this.transport = transport;
        this.namespace = namespace;
        this.home = home;
        this.progress = progress;
    }

    public KubernetesClient client() {
        return transport.client();
    }

    /** Returns the namespace of names that are given without one. */
    public String namespace() {
        return namespace;
    }

    /** Returns the namespace in which Hostplane's services are installed. */
    public String home() {
        return home;
    }

    /** Returns the listener to which requests over this connection report. */
    public Progress progress() {
        return progress;
    }

    public boolean isOnLoopback() {
        return transport.isOnThisMachine();
    }

    public String url() {
        return transport.url();
    }

    /** Returns the kubeconfig file that holds the context. */
    public Path kubeconfig() {
        return transport.file();
    }

    Optional<String> identifyingToken() {
        return transport.identifyingToken();
    }

    /** Reads NAME or NAMESPACE/NAME. */
    public Name name(String text) {
        String[] parts = text.split("/", 2);
        return parts.length == 2 ? new Name(valid(parts[0]), valid(parts[1])) : new Name(namespace, valid(parts[0]));
    }

    /** Reads a HostedCluster. Throws a {@link ClientException} if it does not exist. */
    public Unstructured cluster(Name name) {
        Unstructured cluster = one(HYPERSHIFT, name.namespace, "hostedclusters", name.name);
        if (!cluster.exists()) {
            throw new ClientException(
                    "There is no HostedCluster %s. 'hostplane status -A' lists them, and -n names the namespace."
                            .formatted(name));
        }
        return cluster;
    }

    /** Sends a merge patch, and returns the cluster as written. The patch holds the UID, so it cannot hit a later cluster of the same name. */
    public Unstructured change(Unstructured cluster, Consumer<ObjectNode> changes) {
        ObjectNode patch = JSON.createObjectNode();
        patch.putObject("metadata").put("uid", cluster.text("/metadata/uid"));
        changes.accept(patch);
        Resource<GenericKubernetesResource> resource = client().genericKubernetesResources(
                        ResourceDefinitionContext.fromResourceType(HostedCluster.class))
                .inNamespace(cluster.namespace())
                .withName(cluster.name());
        List<String> warnings = FieldOwners.warnings(JSON.valueToTree(resource.get()), patch);
        Unstructured written = new Unstructured(
                JSON.valueToTree(resource.patch(PatchContext.of(PatchType.JSON_MERGE), patch.toString())));
        warnings.forEach(warning -> progress.notice("Warning: " + PlainText.of(warning)));
        return written;
    }

    public Explanation explain(Unstructured cluster) {
        return Explanation.of(ClusterSnapshot.gather(this, cluster, home, Instant.now()));
    }

    @Override
    public JsonNode get(String path) {
        return get(path, Set.of());
    }

    /** Reads a path, and skips the fields of these names. It always skips the managed fields, which are half of a fleet's list. */
    public JsonNode get(String path, Set<String> unwanted) {
        try {
            Answer answer = getWithRetries(path);
            try (JsonParser parser = new Skipping(unwanted, JSON.createParser(answer.body()))) {
                return switch (answer.code()) {
                    case HttpURLConnection.HTTP_OK -> JSON.readTree(parser);
                    case HttpURLConnection.HTTP_NOT_FOUND -> MissingNode.getInstance();
                    default -> throw refusal(answer.code(), parser);
                };
            }
        } catch (IOException | CompletionException e) {
            if (e.getCause() instanceof ClientException known) {
                throw known;
            }
            throw new ClientException(
                    "The management cluster at %s gives no answer (%s). Is it up, and the kubeconfig the right one?"
                            .formatted(url(), Causes.of(e)),
                    e);
        }
    }

    @Override
    public void close() {
        transport.close();
    }

    /** Retries after HTTP 429, with which an API server refuses a list while it fills its cache, as after its start. */
    private Answer getWithRetries(String path) throws IOException {
        Answer answer = transport.get(path);
        for (int retry = 0; retry < RETRIES_WHEN_BUSY && answer.code() == TOO_MANY_REQUESTS; retry++) {
            answer.body().close();
            Pause.of(PAUSE_WHEN_BUSY);
            answer = transport.get(path);
        }
        return answer;
    }

    static String valid(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (!Names.isName(name)) {
            throw new ClientException("'%s' is no name. Use letters, digits, dashes and dots.".formatted(text));
        }
        return name;
    }

    private static KubernetesClientException refusal(int code, JsonParser body) {
        String message;
        try {
            message = code == HttpURLConnection.HTTP_UNAUTHORIZED
                    ? "The management cluster does not accept these credentials."
                    : JSON.readValue(body, JsonNode.class).path("message").asText();
        } catch (IOException e) {
            message = "The management cluster answers HTTP " + code + ".";
        }
        return new KubernetesClientException(message, code, null);
    }

    private static final class Skipping extends JsonParserDelegate {
        private final Set<String> unwanted;

        Skipping(Set<String> unwanted, JsonParser parser) {
            super(parser);
            this.unwanted = unwanted;
        }

        @Override
        public @Nullable JsonToken nextToken() throws IOException {
            JsonToken token = super.nextToken();
            while (token == JsonToken.FIELD_NAME
                    && (currentName().equals("managedFields") || unwanted.contains(currentName()))) {
                super.nextToken();
                skipChildren();
                token = super.nextToken();
            }
            return token;
        }
    }
}
