package io.hostplane.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;

/** What an API server was asked since this object was made. */
public final class AuditLog {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> READS = Set.of("get", "list", "watch", "dry-run");

    /** One request. A dry run has the verb {@code dry-run}. The resource includes its subresource, as in {@code hostedclusters/status}. */
    public record Request(
            String userAgent,
            String user,
            String verb,
            String resource,
            String namespace,
            String name,
            int code,
            boolean forbidden,
            Instant received,
            String path) {
        public boolean isWrite() {
            return !READS.contains(verb) && !resource.endsWith("reviews");
        }
    }

    private final Path file;
    private final long start;

    /** The server logs a request after it has answered, and a watch again when it ends, so later lines may be older. */
    private final Instant since = Instant.now().truncatedTo(ChronoUnit.MICROS);

    public AuditLog(Path file) {
        this.file = file;
        this.start = file.toFile().length();
    }

    /** The requests of clients whose user agent starts so. */
    public List<Request> requests(String userAgent) {
        try (InputStream log = Files.newInputStream(file)) {
            log.skipNBytes(start);
            String text = new String(log.readAllBytes(), UTF_8);
            // The server may be in the middle of a line.
            return text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .filter(line ->
                            line.startsWith("{\"kind\":\"Event\"") && line.contains("\"userAgent\":\"" + userAgent))
                    .map(AuditLog::parse)
                    .filter(request -> !request.received().isBefore(since))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Their writes, but for those to Leases. */
    public List<Request> writes(String userAgent) {
        return requests(userAgent).stream()
                .filter(request -> request.isWrite() && !request.resource().equals("leases"))
                .toList();
    }

    /** Their requests that RBAC refused. */
    public List<Request> forbidden(String userAgent) {
        return requests(userAgent).stream().filter(Request::forbidden).toList();
    }

    private static Request parse(String line) {
        try {
            JsonNode event = JSON.readTree(line);
            JsonNode object = event.path("objectRef");
            String subresource =
                    object.has("subresource") ? "/" + object.get("subresource").asText() : "";
            return new Request(
                    event.path("userAgent").asText(),
                    event.at("/user/username").asText(),
                    event.path("requestURI").asText().contains("dryRun=All")
                            ? "dry-run"
                            : event.path("verb").asText(),
                    object.path("resource").asText() + subresource,
                    object.path("namespace").asText(),
                    object.path("name").asText(),
                    event.at("/responseStatus/code").asInt(),
                    event.at("/annotations/authorization.k8s.io~1decision")
                            .asText()
                            .equals("forbid"),
                    Instant.parse(event.path("requestReceivedTimestamp").asText()),
                    event.path("requestURI").asText().split("\\?", 2)[0]);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
