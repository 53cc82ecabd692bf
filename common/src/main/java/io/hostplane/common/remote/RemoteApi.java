package io.hostplane.common.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.text.BoundedTrees;
import io.hostplane.text.KubernetesJson;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Requests to a guest, for one reconcile at a time. An error response throws a {@link KubernetesClientException}, and
 * no response throws {@link Unreachable}.
 */
public final class RemoteApi {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;
    /** The field that marks a listed object of which only the metadata could be read. */
    public static final String TOO_LONG = "tooLong";

    private static final ObjectMapper ANSWERS = BoundedTrees.json().build();

    private static final Duration TIME_TO_LIST = Duration.ofMinutes(1);
    private static final int PAGE = 100;

    private static final int SMALLEST_PAGE = 1;
    private static final int TOO_MANY_REQUESTS = 429;

    private record Resource(String plural, boolean namespaced) {}

    private final Transport transport;
    private final Consumer<Unreachable> onSilence;
    private final Map<Kind, Resource> served = new HashMap<>();

    public RemoteApi(Transport transport, Consumer<Unreachable> onSilence) {
        this.transport = transport;
        this.onSilence = onSilence;
    }

    public boolean serves(Kind kind) {
        return discover(kind).isPresent();
    }

    /** Throws a {@link Problem} if the kind is not served. */
    public boolean isNamespaced(Kind kind) {
        return resource(kind).namespaced();
    }

    /** The object, or empty if it does not exist or its kind is not served. */
    public Optional<ObjectNode> get(ObjectName name) {
        return serves(name.type()) ? find(path(name)) : Optional.empty();
    }

    /**
     * Applies the manifest on the server, and forces conflicts. The subresource is empty, or a path such as
     * {@code /status}.
     */
    public ObjectNode apply(JsonNode manifest, String subresource, String manager) {
        return write(
                "PATCH",
                path(ObjectName.of(manifest)) + subresource + "?force=true&fieldValidation=Strict&fieldManager="
                        + manager,
                "application/apply-patch+yaml",
                manifest);
    }

    /** What {@link #apply} would make of the object. Nothing is stored. */
    public ObjectNode preview(JsonNode manifest, String manager) {
        return apply(manifest, "", manager + "&dryRun=All");
    }

    /** Fields that the guest does not know are dropped. */
    public ObjectNode create(JsonNode manifest) {
        ObjectName name = ObjectName.of(manifest);
        return write("POST", collection(name.type(), name.namespace()), "application/json", manifest);
    }

    /** Evicts a pod. Returns false while a disruption budget forbids that. */
    public boolean evict(JsonNode pod) {
        ObjectName name = ObjectName.of(pod);
        ObjectNode eviction = Json.object().put("apiVersion", "policy/v1").put("kind", "Eviction");
        eviction.putObject("metadata").put("name", name.name());
        eviction.withObject("/deleteOptions/preconditions").set("uid", pod.at("/metadata/uid"));
        try {
            write("POST", path(name) + "/eviction", "application/json", eviction);
        } catch (KubernetesClientException e) {
            if (e.getCode() == TOO_MANY_REQUESTS) {
                return false;
            }
            requireGone(e);
        }
        return true;
    }

    /** A JSON merge patch, which fails if the object has changed since it was read. */
    public ObjectNode patch(JsonNode live, ObjectNode changes) {
        return patch(live, "", changes);
    }

    /** The subresource is empty, or such as {@code /approval}. */
    public ObjectNode patch(JsonNode live, String subresource, ObjectNode changes) {
        return write(
                "PATCH",
                path(ObjectName.of(live)) + subresource,
                "application/merge-patch+json",
                withVersionOf(live, changes));
    }

    /** Sends a write that changes nothing. */
    public void touch(ObjectName name) {
        write("PATCH", path(name), "application/merge-patch+json", Json.object());
    }

    /** Deletes exactly this object, not a later one of its name, unless it is already deleted or being deleted. */
    public void delete(JsonNode live) {
        if (!live.at("/metadata").has("deletionTimestamp")) {
            delete(live, JsonNodeFactory.instance.objectNode());
        }
    }

    /** Deletes a pod without waiting for its node, even if it is terminating already. */
    public void deleteAtOnce(JsonNode pod) {
        if (pod.at("/metadata/deletionGracePeriodSeconds").asInt(1) > 0) {
            delete(pod, JsonNodeFactory.instance.objectNode().put("gracePeriodSeconds", 0));
        }
    }

    /** Reads every object of a kind, a page at a time. There are none of a kind that is not served. */
    public void scan(Kind kind, @Nullable String namespace, Consumer<ObjectNode> reader) {
        if (serves(kind)) {
            list(kind, namespace, reader);
        }
    }

    /** Reads the objects of all namespaces that match a query, such as {@code labelSelector=a}. */
    public void select(Kind kind, String query, Consumer<ObjectNode> reader) {
        list(kind, null, query + "&", reader);
    }

    /** Returns the resource version from which a watch may continue. */
    public String list(Kind kind, @Nullable String namespace, Consumer<ObjectNode> reader) {
        return list(kind, namespace, "", reader);
    }

    private String list(Kind kind, @Nullable String namespace, String query, Consumer<ObjectNode> reader) {
        int limit = PAGE;
        String next = "";
        long deadline = System.nanoTime() + TIME_TO_LIST.toNanos();
        while (true) {
            if (System.nanoTime() - deadline > 0) {
                throw new Problem(
                        Reasons.RECONCILIATION_ERROR,
                        "The guest does not list its objects of the kind %s within %d s."
                                .formatted(kind.kind(), TIME_TO_LIST.toSeconds()));
            }
            HttpRequest.Builder request = transport.request(
                    timed(collection(kind, namespace) + "?" + query + "limit=" + limit + "&continue=" + encode(next)));
            ObjectNode page;
            try {
                page = read(request);
                limit = Math.min(limit * 2, PAGE);
            } catch (Problem tooLong) {
                if (limit > SMALLEST_PAGE) {
                    limit = Math.max(limit / 10, SMALLEST_PAGE);
                    continue;
                }
                page = read(request.setHeader(
                        "Accept", "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"));
                page.path("items").forEach(item -> ((ObjectNode) item).put(TOO_LONG, true));
            }
            page.path("items")
                    .forEach(item -> reader.accept(((ObjectNode) item)
                            .put("apiVersion", kind.apiVersion())
                            .put("kind", kind.kind())));
            next = page.at("/metadata/continue").asText();
            if (next.isEmpty()) {
                return page.at("/metadata/resourceVersion").asText();
            }
        }
    }

    /**
     * Returns once the guest has begun to report. The result completes when the watch ends, and cancelling it ends
     * the watch. The reader gets each event's type and object, and must not block.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback throws nothing.
    public CompletableFuture<?> watch(
            Kind kind,
            @Nullable String namespace,
            String query,
            boolean metadataOnly,
            BiConsumer<String, ObjectNode> reader) {
        HttpRequest.Builder request = transport.request(collection(kind, namespace) + "?watch=true&" + query);
        if (metadataOnly) {
            request.setHeader(
                    "Accept", "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json");
        }
        CompletableFuture<Transport.Answer> opened = new CompletableFuture<>();
        CompletableFuture<Integer> stream = transport.exchange(request.build(), code -> {
            if (code != HttpURLConnection.HTTP_OK) {
                return new BoundedBody(false, body -> opened.complete(new Transport.Answer(code, body)));
            }
            opened.complete(new Transport.Answer(code, new byte[0]));
            return new BoundedBody(true, line -> {
                ObjectNode event = parse(line);
                if (event.path("type").asText().equals("ERROR")) {
                    throw new IllegalStateException("The watch has ended");
                }
                reader.accept(event.path("type").asText(), event.withObject("/object"));
            });
        });
        stream.whenComplete((code, failure) ->
                opened.completeExceptionally(requireNonNullElse(failure, new IOException("No answer"))));
        // One aggregated API may be silent while the guest is healthy, so only the probe decides whether the guest is
        // reachable.
        Transport.Answer answer = await(opened.completeOnTimeout(
                new Transport.Answer(HttpURLConnection.HTTP_GATEWAY_TIMEOUT, new byte[0]),
                transport.timeout().toMillis(),
                TimeUnit.MILLISECONDS));
        if (answer.code != HttpURLConnection.HTTP_OK) {
            stream.cancel(true);
        }
        requireSuccess(answer);
        return stream;
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private void delete(JsonNode live, ObjectNode options) {
        options.put("propagationPolicy", "Background")
                .putObject("preconditions")
                .put("uid", live.at("/metadata/uid").asText());
        try {
            write("DELETE", path(ObjectName.of(live)), "application/json", options);
        } catch (KubernetesClientException e) {
            requireGone(e);
        }
    }

    /** A conflict means that another object has the name by now. */
    private static void requireGone(KubernetesClientException refusal) {
        if (refusal.getCode() != HttpURLConnection.HTTP_NOT_FOUND
                && refusal.getCode() != HttpURLConnection.HTTP_CONFLICT) {
            throw refusal;
        }
    }

    private static ObjectNode withVersionOf(JsonNode live, ObjectNode changes) {
        ObjectNode patch = changes.deepCopy();
        patch.withObject("/metadata").set("resourceVersion", live.at("/metadata/resourceVersion"));
        return patch;
    }

    private Optional<Resource> discover(Kind kind) {
        return Optional.ofNullable(served.get(kind))
                .or(() -> find(root(kind)).stream()
                        .flatMap(list -> list.path("resources").valueStream())
                        .filter(resource -> resource.path("kind").asText().equals(kind.kind())
                                && !resource.path("name").asText().contains("/"))
                        .findFirst()
                        .map(resource -> served.computeIfAbsent(
                                kind,
                                unused -> new Resource(
                                        resource.path("name").asText(),
                                        resource.path("namespaced").asBoolean()))));
    }

    private Resource resource(Kind kind) {
        return discover(kind)
                .orElseThrow(() -> new Problem(
                        Reasons.CRD_NOT_INSTALLED,
                        "The guest does not serve %s of %s.".formatted(kind.kind(), kind.apiVersion())));
    }

    private static String root(Kind kind) {
        return (kind.apiVersion().contains("/") ? "/apis/" : "/api/") + kind.apiVersion();
    }

    private String collection(Kind kind, @Nullable String namespace) {
        return root(kind) + (namespace == null ? "" : "/namespaces/" + encode(namespace)) + "/"
                + encode(resource(kind).plural());
    }

    private String path(ObjectName name) {
        return collection(name.type(), name.namespace()) + "/" + encode(name.name());
    }

    private Optional<ObjectNode> find(String path) {
        Transport.Answer answer =
                await(transport.send(transport.request(timed(path)).build()));
        return answer.code == HttpURLConnection.HTTP_NOT_FOUND
                ? Optional.empty()
                : Optional.of(parse(requireSuccess(answer).body));
    }

    private ObjectNode read(HttpRequest.Builder request) {
        return parse(requireSuccess(await(transport.send(request.build()))).body);
    }

    private ObjectNode write(String method, String path, String contentType, JsonNode body) {
        transport.requireLeading();
        HttpRequest request = transport
                .request(timed(path))
                .header("Content-Type", contentType)
                .method(method, HttpRequest.BodyPublishers.ofString(body.toString()))
                .build();
        return parse(requireSuccess(await(transport.send(request))).body);
    }

    /**
     * Adds a server-side timeout that is shorter than the client's, so that a slow webhook fails one request and not
     * the connection.
     */
    private String timed(String path) {
        return path + (path.contains("?") ? "&" : "?") + "timeout="
                + transport.timeout().toMillis() * 3 / 4 + "ms";
    }

    private Transport.Answer await(CompletableFuture<Transport.Answer> answer) {
        try {
            return answer.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw transport.unreachable("was not waited for");
        } catch (ExecutionException | CancellationException e) {
            if (e.getCause() instanceof BoundedBody.TooLong) {
                throw new Problem(
                        Reasons.RECONCILIATION_ERROR,
                        "The guest's answer is longer than %d MiB.".formatted(BoundedBody.LIMIT >> 20));
            }
            Unreachable silence = transport.explain(e);
            onSilence.accept(silence);
            throw silence;
        }
    }

    private Transport.Answer requireSuccess(Transport.Answer answer) {
        if (answer.code < HttpURLConnection.HTTP_MULT_CHOICE) {
            return answer;
        }
        if (answer.code == HttpURLConnection.HTTP_NOT_FOUND) {
            // The kind may no longer be served.
            served.clear();
        }
        Status status = new Status();
        try {
            status = JSON.convertValue(parse(answer.body).put("kind", "Status"), Status.class);
        } catch (Problem | IllegalArgumentException e) {
            // A proxy or an aggregated API server may answer with something that is not a Status.
        }
        status.setCode(answer.code);
        status.setMessage(requireNonNullElse(status.getMessage(), "The guest answers " + answer.code));
        throw new KubernetesClientException(status);
    }

    private static ObjectNode parse(byte[] json) {
        try {
            if (ANSWERS.readTree(json) instanceof ObjectNode object) {
                return object;
            }
        } catch (IOException e) {
            // The failure is reported below, without the guest's text.
        }
        throw new Problem(
                Reasons.RECONCILIATION_ERROR, "The guest's answer is no JSON object, or holds too many values.");
    }
}
