package io.hostplane.hostedcluster.addon.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.Metadata;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.common.status.Problem;
import io.hostplane.support.workload.StaticObjects;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Edits the remote write in the monitoring configuration. A malformed configuration causes a {@link Problem}. */
final class RemoteWrite {
    private static final StaticObjects FILES = new StaticObjects(RemoteWrite.class);
    private static final Pattern METRIC = Pattern.compile("__name__=\"([\\w:]+)\"");

    private RemoteWrite() {}

    /** An absent entry is an empty one. */
    static ObjectNode read(ConfigMap source, String entry) {
        String place = "the entry '%s' of %s".formatted(entry, Metadata.describe(source));
        List<JsonNode> documents = YamlDocuments.read(source.getData().getOrDefault(entry, ""), place);
        if (documents.size() > 1 || !documents.stream().allMatch(JsonNode::isObject)) {
            throw Problem.invalid("The text in %s is not one YAML object. Correct it.".formatted(place));
        }
        return documents.isEmpty() ? JsonNodeFactory.instance.objectNode() : (ObjectNode) documents.get(0);
    }

    /** Returns the bearer token that the telemeter expects. */
    static String token(String clusterId, String pullToken) {
        return Base64.getEncoder()
                .encodeToString(JsonNodeFactory.instance
                        .objectNode()
                        .put("authorization_token", pullToken)
                        .put("cluster_id", clusterId)
                        .toString()
                        .getBytes(UTF_8));
    }

    /** The entry that sends the metrics which the management cluster's own telemetry names, and no others. */
    static ObjectNode entry(ConfigMap allowList) {
        String names = read(allowList, "metrics.yaml")
                .path("matches")
                .valueStream()
                .flatMap(selector -> METRIC.matcher(selector.asText()).results())
                .map(match -> match.group(1))
                .distinct()
                .collect(joining("|"));
        if (names.isEmpty()) {
            throw Problem.invalid(
                    "The entry 'metrics.yaml' of %s names no metric in its matches. See the cluster's monitoring operator."
                            .formatted(Metadata.describe(allowList)));
        }
        ObjectNode entry = FILES.read("remote-write", ObjectNode.class).deepCopy();
        entry.withArray("/writeRelabelConfigs")
                .addObject()
                .put("action", "keep")
                .put("regex", "(" + names + ")")
                .putArray("sourceLabels")
                .add("__name__");
        return entry;
    }

    static void remove(ObjectNode configuration) {
        JsonNode url = FILES.read("remote-write", ObjectNode.class).get("url");
        if (configuration.at("/prometheus/remoteWrite") instanceof ArrayNode entries) {
            entries.removeIf(entry -> entry.path("url").equals(url));
        }
    }

    /** Adds the entry, or replaces the one with the same URL. */
    static void add(ObjectNode entry, ObjectNode configuration) {
        ArrayNode entries;
        try {
            entries = configuration.withArray("/prometheus/remoteWrite");
        } catch (UnsupportedOperationException wrongShape) {
            throw Problem.invalid(
                    "prometheus.remoteWrite in the configuration of user-workload monitoring is no list. Correct it.");
        }
        IntStream.range(0, entries.size())
                .filter(index -> entries.get(index).path("url").equals(entry.get("url")))
                .findFirst()
                .ifPresentOrElse(index -> entries.set(index, entry), () -> entries.add(entry));
    }
}
